package dev.asterism.executor.sort;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * How a sort with a limit holds its input. The keys, and whatever was computed, are copied. Columns that still lie unread
 * in a table are <em>late</em>: they are read for the winners alone.
 *
 * <p>A candidate's row has the copied channels, then its <em>arrival</em>, a number that orders the rows as the input
 * does. The arrival is the last key, so it settles ties.
 */
final class CandidateColumns {
    final int[] copied;
    final int[] late;

    /** The types of a candidate's row. */
    final List<DataType> types = new ArrayList<>();

    /** The order of candidates' rows. */
    final List<SortKey> order = new ArrayList<>();

    CandidateColumns(TopNExec node) {
        List<DataType> input = node.types();
        BitSet unread = unreadChannels(node.input());
        node.keys().forEach(key -> unread.clear(key.channel()));
        late = unread.stream().toArray();
        unread.flip(0, input.size());
        copied = unread.stream().toArray();
        Arrays.stream(copied).forEach(channel -> types.add(input.get(channel)));
        types.add(DataType.BIGINT);
        for (SortKey key : node.keys()) {
            order.add(new SortKey(Arrays.binarySearch(copied, key.channel()), key.descending(), key.nullsFirst()));
        }
        order.add(new SortKey(arrivalColumn(), false, false));
    }

    int arrivalColumn() {
        return copied.length;
    }

    /** For each channel of the input, where it is in a candidate's row that the late columns follow. */
    int[] inputChannels() {
        int[] channels = new int[copied.length + late.length];
        for (int i = 0; i < copied.length; i++) {
            channels[copied[i]] = i;
        }
        for (int i = 0; i < late.length; i++) {
            channels[late[i]] = types.size() + i;
        }
        return channels;
    }

    /** The channels whose batches keep no values alive, but only say where in a table those are. */
    private static BitSet unreadChannels(PhysicalPlan plan) {
        BitSet unread = new BitSet();
        if (plan instanceof ScanExec scan) {
            unread.set(0, scan.columns().size());
        } else if (plan instanceof ProjectExec project) {
            BitSet below = unreadChannels(project.input());
            List<Expression> expressions = project.expressions();
            expressions.stream()
                    .filter(expression -> !(expression instanceof Column))
                    .forEach(computed -> below.andNot(Expressions.channels(computed)));
            for (int channel = 0; channel < expressions.size(); channel++) {
                unread.set(channel, expressions.get(channel) instanceof Column column && below.get(column.channel()));
            }
        }
        return unread;
    }
}
