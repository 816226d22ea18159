package dev.asterism.executor.window;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import java.time.ZoneId;
import java.util.Arrays;

/** Finds one edge of {@code RANGE} frames with an offset. The edge moves with the rows, so the search is linear. */
final class RangeSearch {
    private RangeSearch() {}

    static SortKey keyOf(WindowExec node) {
        if (node.order().size() != 1) {
            throw new AsterismException(
                    SqlState.WINDOWING_ERROR, "RANGE with an offset needs exactly one ORDER BY column");
        }
        return node.order().get(0);
    }

    /** Sets each row's position of the edge. For a NULL, that is the edge of its peers. */
    static void positions(FrameRule.Edge edge, ZoneId zone, Partitions partitions, int[] positions) {
        SortKey key = partitions.rangeKey();
        DataType type = partitions.type(key.channel());
        FlatVector values = partitions.evaluate(new Expression.Column(key.channel(), type));
        int direction = key.descending() ? -1 : 1;
        RangeTarget target = RangeTarget.of(type, values, edge.offset(), direction * edge.sign(), zone);
        // A start is the first row that is not before the target, and an end the first that is after it.
        int passed = edge.isEnd() ? 1 : 0;
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.bounds[partition];
            int end = partitions.bounds[partition + 1];
            int from = start;
            int to = end;
            while (from < to && values.isNull(from)) {
                from++;
            }
            while (from < to && values.isNull(to - 1)) {
                to--;
            }
            Arrays.fill(positions, start, from, edge.isEnd() ? from : start);
            Arrays.fill(positions, to, end, edge.isEnd() ? end : to);
            for (int row = from, position = from; row < to; row++) {
                if (row % partitions.run.batchRows() == 0) {
                    partitions.run.checkCancelled();
                }
                target.aimFrom(row);
                while (position < to && direction * target.compare(position) < passed) {
                    position++;
                }
                // Months differ in length, so a later row's target may be earlier.
                while (position > from && direction * target.compare(position - 1) >= passed) {
                    position--;
                }
                positions[row] = position;
            }
        }
    }
}
