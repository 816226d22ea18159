package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins a fact input to its dimensions. A joined row has the fact's channels, then those of each inner and left arm.
 * The answer is that of the joins written out, whether or not an arm's keys are unique.
 *
 * @param filter over the joined row
 * @param aggregation over the joined rows that pass the filter; when present, it gives the output
 */
public record StarJoinExec(
        PhysicalPlan fact,
        List<Arm> arms,
        @Nullable Expression filter,
        @Nullable Aggregation aggregation) implements PhysicalPlan {

    /**
     * A dimension with its filters and its snowflake.
     *
     * @param kind inner, left, semi or anti
     * @param keys between channels of the fact, which is the probe, and of this arm's plan
     */
    public record Arm(String name, JoinKind kind, PhysicalPlan plan, List<JoinKey> keys) implements Serializable {
        /** Whether the joined row has this arm's channels. */
        public boolean suppliesColumns() {
            return kind == JoinKind.INNER || kind == JoinKind.LEFT;
        }
    }

    /** The types of a joined row. */
    public List<DataType> joinedTypes() {
        List<DataType> types = new ArrayList<>(fact.types());
        arms.stream()
                .filter(Arm::suppliesColumns)
                .forEach(arm -> types.addAll(arm.plan().types()));
        return types;
    }

    @Override
    public List<DataType> types() {
        return aggregation == null ? joinedTypes() : aggregation.types();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return Stream.concat(Stream.of(fact), arms.stream().map(Arm::plan)).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
