package dev.asterism.executor.lookup;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's lookup join: for each input batch it starts a lookup, and merges each batch of matches with the rows that
 * asked. It reads one batch of matches ahead, so that it knows the last, and can pad a left join's rows in their places.
 */
final class LookupMerge implements Operator {
    /** A batch may repeat one match in all of its rows, so long values call for short batches. */
    private static final long MAX_BATCH_TEXT_BYTES = 8 << 20;

    private static final int PADDING = -1;

    private final Operator source;
    private final KeyLookup lookup;
    private final JoinKind kind;
    private final boolean returnsPairs;
    private final List<DataType> matchTypes;
    private final @Nullable Selector residual;
    private final int[] channels;
    private final int inputWidth;
    private final int batchRows;
    private final @Nullable NodeProfile profile;

    private @Nullable Batch input;
    private int[] keyIds = {};
    private boolean[] matched = {};
    /** Rows with a key and no match so far. */
    private int unmatched;

    private Matches ahead = Matches.NONE;
    private Batch matches = Batch.empty();
    private boolean lastMatches;
    private @Nullable Pairs pairs;
    private int pairLimit;

    LookupMerge(LookupMergeExec plan, Operator source, KeyLookup lookup, @Nullable NodeProfile profile, Run run) {
        this.source = source;
        this.lookup = lookup;
        this.profile = profile;
        kind = plan.kind();
        returnsPairs = kind == JoinKind.INNER || kind == JoinKind.LEFT;
        matchTypes = plan.lookup().types();
        residual = plan.residual() == null ? null : Evaluators.selector(plan.residual(), run.evaluation());
        channels = new int[plan.channels().size()];
        Arrays.setAll(channels, plan.channels()::get);
        inputWidth = plan.inputTypes().size();
        batchRows = run.batchRows();
    }

    @Override
    public void start(int morsel) {
        source.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input;
        if (rows == null) {
            rows = source.next();
            if (rows == null || rows.rowCount() == 0) {
                return rows;
            }
            begin(rows);
        }
        Pairs open = pairs == null ? nextMatches() : pairs;
        if (open == null) {
            return Batch.empty();
        }
        Batch merged = returnsPairs ? join(rows, open) : settle(rows, open);
        pairs = open.nextRow() < rows.rowCount() && (returnsPairs || residual != null) ? open : null;
        if ((pairs == null && lastMatches) || (!returnsPairs && unmatched == 0)) {
            lookup.stop();
            input = null;
            pairs = null;
            merged = returnsPairs ? merged : verdicts(rows);
        }
        if (profile != null) {
            profile.addRows(merged.rowCount());
        }
        return merged.rowCount() == 0 ? Batch.empty() : merged.project(channels);
    }

    private void begin(Batch rows) {
        input = rows;
        keyIds = lookup.start(rows);
        matched = new boolean[keyIds.length];
        ahead = Matches.NONE;
        unmatched = 0;
        for (int keyId : keyIds) {
            unmatched += keyId == KeyLookup.NO_KEY ? 0 : 1;
        }
    }

    /** Null if there is nothing to merge yet. */
    private @Nullable Pairs nextMatches() {
        Matches read = lookup.next();
        if (read != null && (read.isEmpty() || ahead.isEmpty())) {
            ahead = read.isEmpty() ? ahead : read;
            return null;
        }
        Matches due = ahead;
        lastMatches = read == null;
        ahead = read == null ? Matches.NONE : read;
        matches = due.rows();
        pairLimit = (int) Math.min(batchRows, 1 + MAX_BATCH_TEXT_BYTES / (1 + longestText()));
        return new Pairs(keyIds, lookup.keyCount(), due);
    }

    /** The most bytes that one match brings to the output, if input rows share keys and so may repeat it. */
    private long longestText() {
        long total = 0;
        for (int channel : channels) {
            if (returnsPairs
                    && channel >= inputWidth
                    && matches.rowCount() > 0
                    && matchTypes.get(channel - inputWidth).layout() == Layout.BYTES) {
                BytesVector text = (BytesVector) matches.flatColumn(channel - inputWidth);
                int longest = 0;
                for (int row = 0; row < text.size(); row++) {
                    longest = Math.max(longest, text.length(row));
                }
                total += longest;
            }
        }
        return total;
    }

    private Batch join(Batch rows, Pairs open) {
        boolean pads = kind == JoinKind.LEFT && lastMatches;
        int firstRow = open.nextRow();
        int count = keepPassing(rows, open, open.advance(pairLimit, null, pads));
        if (!pads) {
            return count == 0 ? Batch.empty() : beside(rows, open.inputRows, open.matchRows, count);
        }
        int[] left = new int[count + open.nextRow() - firstRow];
        int[] right = new int[left.length];
        int size = 0;
        for (int row = firstRow, pair = 0; row <= open.nextRow(); row++) {
            for (; pair < count && open.inputRows[pair] == row; pair++) {
                left[size] = row;
                right[size++] = open.matchRows[pair];
            }
            if (row < open.nextRow() && !matched[row]) {
                left[size] = row;
                right[size++] = PADDING;
            }
        }
        if (size == count) {
            return count == 0 ? Batch.empty() : beside(rows, left, right, size);
        }
        return rows.select(left, size).beside(padded(right, size));
    }

    /** Marks the input rows that have a match. */
    private Batch settle(Batch rows, Pairs open) {
        if (residual == null) {
            for (int row = 0; row < matched.length; row++) {
                if (open.hasMatch(row)) {
                    mark(row);
                }
            }
        } else {
            keepPassing(rows, open, open.advance(pairLimit, matched, false));
        }
        return Batch.empty();
    }

    private int keepPassing(Batch rows, Pairs open, int count) {
        int kept = count;
        if (residual != null && count > 0) {
            int[] passed = new int[count];
            kept = residual.select(beside(rows, open.inputRows, open.matchRows, count), passed);
            for (int i = 0; i < kept; i++) {
                open.inputRows[i] = open.inputRows[passed[i]];
                open.matchRows[i] = open.matchRows[passed[i]];
            }
        }
        for (int i = 0; i < kept; i++) {
            mark(open.inputRows[i]);
        }
        return kept;
    }

    private void mark(int row) {
        unmatched -= matched[row] ? 0 : 1;
        matched[row] = true;
    }

    private Batch beside(Batch rows, int[] left, int[] right, int count) {
        return rows.select(left, count).beside(matches.select(right, count));
    }

    /** Some matches, with NULLs in the gaps. Channels that the output drops are not read. */
    private Batch padded(int[] right, int count) {
        long[] gaps = Bitmaps.allocate(count);
        for (int i = 0; i < count; i++) {
            if (right[i] == PADDING) {
                Bitmaps.set(gaps, i);
                right[i] = 0;
            }
        }
        ColumnSource[] columns = new ColumnSource[matchTypes.size()];
        Arrays.setAll(
                columns,
                channel -> ConstantVector.ofNull(matchTypes.get(channel).layout(), count));
        for (int channel : channels) {
            if (channel >= inputWidth && matches.rowCount() > 0) {
                FlatVector values = matches.flatColumn(channel - inputWidth).gather(right, count);
                columns[channel - inputWidth] = values.withNulls(Bitmaps.or(gaps, values.nulls(), count));
            }
        }
        return Batch.of(count, columns);
    }

    /** The result of a join that only asks whether each row has a match. */
    private Batch verdicts(Batch rows) {
        if (kind == JoinKind.EXISTS) {
            long[] marks = new long[matched.length];
            Arrays.setAll(marks, row -> matched[row] ? 1 : 0);
            return rows.beside(Batch.of(marks.length, LongVector.of(marks)));
        }
        int[] kept = new int[matched.length];
        int count = 0;
        for (int row = 0; row < kept.length; row++) {
            kept[count] = row;
            count += matched[row] == (kind == JoinKind.SEMI) ? 1 : 0;
        }
        return rows.select(kept, count);
    }
}
