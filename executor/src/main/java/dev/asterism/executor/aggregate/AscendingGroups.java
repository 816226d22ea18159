package dev.asterism.executor.aggregate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Flags;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's groups, for as long as their one integer key arrives in ascending order, as it does from a table that is
 * stored by it. A group is then a run of rows, and nothing is hashed. Only a run that crosses from one morsel to the next
 * is held twice, until {@link #stitch}.
 */
final class AscendingGroups {
    /** The groups of one morsel. */
    private static final class Span {
        final GroupTable table;
        final int morsel;
        final int from;
        final long firstKey;
        int to;
        long lastKey;

        Span(GroupTable table, int morsel, long firstKey) {
            this.table = table;
            this.morsel = morsel;
            this.from = table.size();
            this.firstKey = firstKey;
        }
    }

    private final Grouping grouping;
    private final GroupTable table;
    private final KeyBatch newKeys;
    private final Flags flags = new Flags();
    private final List<Span> spans = new ArrayList<>();
    private long lastKey = Long.MIN_VALUE;
    private int[] groups = {};
    private int[] firstRows = {};

    AscendingGroups(Grouping grouping, Reservation memory, Run run) {
        this.grouping = grouping;
        table = new GroupTable(grouping, memory, run);
        newKeys = new KeyBatch(grouping.keyTypes());
    }

    static boolean suits(Grouping grouping) {
        return grouping.keyChannels().size() == 1
                && grouping.keyTypes().get(0).layout() == Layout.LONG
                && grouping.mergesCheaply();
    }

    /** The groups so far, in which a key may repeat. */
    GroupTable table() {
        return table;
    }

    /** Returns false, with nothing done, unless the rows go on in ascending order. */
    boolean add(Batch prepared, int morsel) {
        int count = prepared.rowCount();
        if (!(grouping.keys(prepared)[0] instanceof LongVector keys) || keys.mayHaveNulls() || !ascend(keys)) {
            return false;
        }
        long[] values = keys.values();
        boolean newSpan = spans.isEmpty() || spans.get(spans.size() - 1).morsel != morsel;
        if (newSpan) {
            spans.add(new Span(table, morsel, values[0]));
        }
        if (groups.length < count) {
            groups = new int[count];
            firstRows = new int[count];
        }
        byte[] starts = flags.start(count);
        starts[0] = (byte) (newSpan || values[0] != lastKey ? 1 : 0);
        int group = table.size() - 1 + starts[0];
        groups[0] = group;
        for (int row = 1; row < count; row++) {
            long step = values[row] - values[row - 1];
            int start = (int) ((step | -step) >>> 63);
            starts[row] = (byte) start;
            group += start;
            groups[row] = group;
        }
        int added = flags.select(firstRows);
        newKeys.load(new Vector[] {keys.gather(firstRows, added)}, added);
        table.keys().append(newKeys);
        table.accumulate(groups, prepared);
        lastKey = values[count - 1];
        Span span = spans.get(spans.size() - 1);
        span.to = table.size();
        span.lastKey = lastKey;
        return true;
    }

    /** Every thread's groups, each once and in order; null, with nothing done, when their morsels are not in order. */
    static @Nullable List<GroupSlice> stitch(List<AscendingGroups> threads) {
        List<Span> spans = threads.stream()
                .flatMap(thread -> thread.spans.stream())
                .sorted(Comparator.comparingInt(span -> span.morsel))
                .toList();
        if (IntStream.range(1, spans.size()).anyMatch(i -> spans.get(i).firstKey < spans.get(i - 1).lastKey)) {
            return null;
        }
        List<GroupSlice> slices = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            int from = span.from;
            if (i > 0 && span.firstKey == spans.get(i - 1).lastKey) {
                GroupSlice before = slices.get(slices.size() - 1);
                before.table().merge(span.table, new int[] {from++}, new int[] {before.to() - 1}, 1);
            }
            if (from < span.to) {
                slices.add(new GroupSlice(span.table, from, span.to));
            }
        }
        return slices;
    }

    private boolean ascend(LongVector keys) {
        long[] values = keys.values();
        long before = lastKey;
        for (int row = 0; row < keys.size(); row++) {
            if (values[row] < before) {
                return false;
            }
            before = values[row];
        }
        return keys.size() > 0;
    }
}
