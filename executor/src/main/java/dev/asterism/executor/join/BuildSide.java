package dev.asterism.executor.join;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.type.DataType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join's build side once it has run: a {@link JoinTable} in memory, or partitions on disk if that does not fit. */
public interface BuildSide extends AutoCloseable {

    /** Runs the build side of a join on keys alone. The owner is named if memory runs out. */
    static BuildSide of(
            JoinKind kind, OperatorFactory rows, List<DataType> types, List<JoinKey> keys, String owner, Run run) {
        return new BuildCollector(kind, types, keys, Clues.NONE, owner, run).collect(rows);
    }

    /** Whether the join is known to have no rows, so that its probe side need not run. */
    boolean rulesOutEveryRow();

    /** The values of one of the join's keys, by its position; null unless they are integers from a compact range. */
    default @Nullable KeySet valuesOf(int key) {
        return null;
    }

    /**
     * Adds a last column that numbers the rows by some values; null if there is no room for that. The build side can then be
     * joined again and again, and outlives its joins until it is closed itself.
     */
    default @Nullable RowNumbers number(List<Expression> values) {
        return null;
    }

    /** Has the columns that an aggregate groups by, and the others that it reads, come out as codes where that pays. */
    default void encode(BitSet grouping, BitSet read) {}

    /**
     * The join, which takes over this and the probe side.
     *
     * @param source the plan whose order the probe rows have
     * @param residual over the probe's channels, then the build's
     */
    OperatorFactory join(
            OperatorFactory probe, List<DataType> probeTypes, PhysicalPlan source, @Nullable Expression residual);

    @Override
    void close();
}
