package dev.asterism.executor.join;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join apart from its rows, which a spilled join runs on many pieces of them.
 *
 * @param owner named if memory runs out
 */
record JoinShape(
        JoinKind kind,
        List<DataType> probeTypes,
        List<DataType> buildTypes,
        List<JoinKey> keys,
        @Nullable Expression residual,
        String owner) {

    /** A batch with one more column, which counts its rows on from a number. */
    static Batch numbered(Batch batch, long first) {
        long[] numbers = new long[batch.rowCount()];
        Arrays.setAll(numbers, row -> first + row);
        return batch.beside(Batch.of(numbers.length, new LongVector(numbers, numbers.length, null)));
    }

    /** The same condition in a join of the given kind, whose probe rows are {@link #numbered}. */
    JoinShape withRowNumbers(JoinKind otherKind) {
        Expression shifted = residual == null
                ? null
                : Expressions.replaceColumns(
                        residual,
                        column -> column.channel() < probeTypes.size()
                                ? column
                                : new Expression.Column(column.channel() + 1, column.type()));
        List<DataType> wider =
                Stream.concat(probeTypes.stream(), Stream.of(DataType.BIGINT)).toList();
        return new JoinShape(otherKind, wider, buildTypes, keys, shifted, owner);
    }

    /** A batch of the join {@link #withRowNumbers}, without them. */
    Batch withoutNumbers(Batch joined) {
        return joined.project(IntStream.range(0, joined.columnCount())
                .filter(channel -> channel != probeTypes.size())
                .toArray());
    }

    List<DataType> outputTypes() {
        return new HashJoinExec(
                        kind,
                        new ValuesExec(probeTypes, List.of()),
                        new ValuesExec(buildTypes, List.of()),
                        keys,
                        residual)
                .types();
    }

    /** Reads and indexes some build rows, in a reservation that the table takes over. */
    JoinTable table(OperatorFactory build, Reservation memory, Run run) {
        List<PageWriter> pages = run.drain(build, () -> new PageWriter(buildTypes, memory));
        return new JoinTable(
                kind,
                BuildRows.of(buildTypes, pages, kind.padsProbeRows(), Map.of()),
                keys,
                Clues.of(kind, residual, probeTypes.size()),
                memory,
                run);
    }

    /** The table of some build rows, or null if it has no room. */
    @Nullable
    JoinTable tryTable(OperatorFactory build, Run run) {
        Reservation memory = run.reserve(owner);
        JoinTable table = memory.attempt(() -> table(build, memory, run));
        if (table == null) {
            memory.close();
        }
        return table;
    }

    OperatorFactory join(JoinTable table, OperatorFactory probe, Run run) {
        return new HashJoin(table, probe, probeTypes, residual, run);
    }
}
