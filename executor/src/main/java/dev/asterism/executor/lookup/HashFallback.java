package dev.asterism.executor.lookup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The hash join that gives the rows of a lookup join, for a run whose input turns out large. */
final class HashFallback {
    /** A table of this many rows is built whatever the input's size, since that is still unknown. */
    private static final long SMALL_TABLE = 100_000;

    private HashFallback() {}

    /** The side that seems the smaller is built. */
    static PhysicalPlan of(LookupJoinExec join, PhysicalPlan input, double inputRows, long tableRows) {
        LookupMergeExec merge = join.merge();
        PhysicalPlan table = merge.lookup().asScan();
        JoinKind mirror = switch (merge.kind()) {
            case INNER -> JoinKind.INNER;
            case LEFT -> JoinKind.RIGHT;
            case SEMI -> JoinKind.RIGHT_SEMI;
            case ANTI -> JoinKind.RIGHT_ANTI;
            default -> null;
        };
        if (mirror == null || tableRows <= Math.max(SMALL_TABLE, inputRows)) {
            return select(
                    new HashJoinExec(merge.kind(), input, table, join.keys(), merge.residual()), merge.channels());
        }
        int inputWidth = input.types().size();
        int tableWidth = table.types().size();
        IntUnaryOperator moved = channel -> channel < inputWidth ? channel + tableWidth : channel - inputWidth;
        List<JoinKey> keys = join.keys().stream()
                .map(key -> new JoinKey(
                        /* probeChannel= */ key.buildChannel(), /* buildChannel= */ key.probeChannel(), false))
                .toList();
        Expression residual = merge.residual() == null
                ? null
                : Expressions.replaceColumns(
                        merge.residual(),
                        column -> new Expression.Column(moved.applyAsInt(column.channel()), column.type()));
        boolean returnsPairs = mirror == JoinKind.INNER || mirror == JoinKind.RIGHT;
        return select(
                new HashJoinExec(mirror, table, input, keys, residual),
                returnsPairs ? merge.channels().stream().map(moved::applyAsInt).toList() : merge.channels());
    }

    static PhysicalPlan select(PhysicalPlan rows, List<Integer> channels) {
        List<DataType> types = rows.types();
        return new ProjectExec(
                rows,
                channels.stream()
                        .<Expression>map(channel -> new Expression.Column(channel, types.get(channel)))
                        .toList());
    }
}
