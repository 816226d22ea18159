package dev.asterism.executor.scan;

import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Drops the blocks and rows whose value in a sort's first key comes after the sort's {@link Cutoff}. It may keep some that
 * cannot win, since the sort tests them again. Threads may share it.
 */
final class CutoffFilter implements BlockFilter {
    /** Where a value lies in the order, before values are compared. An unknown bound may stand for any value. */
    private enum Tier {
        LEADING_NULL,
        UNKNOWN,
        VALUE,
        TRAILING_NULL
    }

    /** A point in the order: a row of a vector of keys. */
    private record Point(Tier tier, FlatVector keys, int row) {}

    /** A cutoff, and the point of its first key. */
    private record Limit(Cutoff.Row row, Point point) {}

    private final int channel;
    private final DataType type;
    private final Cutoff cutoff;
    private final SortKey key;

    /** For each block of the table, the earliest point that a row of it may have. */
    private final Point[] best;

    private final int[] visitingOrder;
    private volatile @Nullable Limit limit;

    CutoffFilter(int channel, ScanColumn column, List<Segment> segments, Cutoff cutoff) {
        this.channel = channel;
        this.cutoff = cutoff;
        type = column.type();
        key = cutoff.firstKey();
        best = new Point[segments.stream().mapToInt(Segment::blockCount).sum()];
        Comparator<Integer> bestFirst = (left, right) -> compare(best[left], best[right]);
        List<List<Integer>> bySegment = new ArrayList<>();
        int next = 0;
        for (Segment segment : segments) {
            BlockBounds bounds = segment.bounds(column.id());
            List<Integer> blocks = new ArrayList<>();
            for (int block = 0; block < segment.blockCount(); block++) {
                best[next] = earliest(bounds, block, segment.rowCount(block));
                blocks.add(next++);
            }
            blocks.sort(bestFirst);
            if (!blocks.isEmpty()) {
                bySegment.add(blocks);
            }
        }
        bySegment.sort(Comparator.comparing(blocks -> blocks.get(0), bestFirst));
        visitingOrder = new int[next];
        next = 0;
        for (List<Integer> blocks : bySegment) {
            for (int block : blocks) {
                visitingOrder[next++] = block;
            }
        }
    }

    /**
     * The number in the table of the block to visit at a turn. The most promising come first, but a segment's blocks stay
     * together, since other filters keep what they found out about its dictionaries.
     */
    int blockAt(int turn) {
        return visitingOrder[turn];
    }

    /** Whether no row can win in the block with this number in the table. */
    boolean rulesOut(int block) {
        Limit present = limit();
        if (present == null) {
            return false;
        }
        int order = compare(best[block], present.point);
        return order > 0 || (order == 0 && !cutoff.hasMoreKeys() && block > present.row.place());
    }

    /** Rows are tested as a range, which no NULL passes. */
    @Override
    public Coverage coverage(BlockCursor cursor) {
        Limit present = limit();
        boolean isRange = present != null
                && present.point.tier == Tier.VALUE
                && KeyForm.isPlain(type)
                && !(key.nullsFirst() && cursor.bounds(channel).nullCount(cursor.block()) > 0);
        return isRange ? Coverage.SOME : Coverage.ALL;
    }

    @Override
    public void apply(BlockCursor cursor) {
        Point point = Objects.requireNonNull(limit()).point;
        if (point.tier != Tier.VALUE) {
            return;
        }
        Block block = cursor.read(channel);
        if (block instanceof NarrowBlock narrow && point.keys instanceof LongVector value) {
            keepUpTo(value.values()[0], narrow, cursor.selection());
        } else if (block instanceof DictionaryBlock coded) {
            keepUpTo(lastCode(coded.dictionary(), point.keys), coded.codes(), cursor.selection());
        }
    }

    /** Keeps the values that do not come after the last one. */
    private void keepUpTo(long last, NarrowBlock block, Selection selection) {
        long base = block.base();
        long top = base + block.maxOffset();
        if (top < base) {
            return;
        }
        long low = key.descending() ? Math.max(last, base) : base;
        long high = key.descending() ? top : Math.min(last, top);
        if (low > high) {
            selection.keep(0);
        } else {
            selection.keepBetween(block, (int) (low - base), (int) (high - base));
        }
    }

    /** The code of the last entry, in the sort's direction, that does not come after a value. */
    private long lastCode(BytesVector dictionary, FlatVector value) {
        int low = 0;
        int high = dictionary.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = dictionary.compare(middle, value, 0);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return key.descending() ? low : high;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Limit limit() {
        Limit known = limit;
        Cutoff.Row row = cutoff.row();
        if (row != null && (known == null || known.row != row)) {
            FlatVector value = KeyForm.of(type).keys(row.keys().flatColumn(0));
            known = new Limit(row, new Point(value.isNull(0) ? nullTier() : Tier.VALUE, value, 0));
            limit = known;
        }
        return known;
    }

    private Point earliest(BlockBounds bounds, int block, int rows) {
        FlatVector keys = key.descending() ? bounds.maximums() : bounds.minimums();
        int nulls = bounds.nullCount(block);
        boolean isNull = nulls == rows || (nulls > 0 && key.nullsFirst());
        return new Point(isNull ? nullTier() : keys.isNull(block) ? Tier.UNKNOWN : Tier.VALUE, keys, block);
    }

    private Tier nullTier() {
        return key.nullsFirst() ? Tier.LEADING_NULL : Tier.TRAILING_NULL;
    }

    private int compare(Point left, Point right) {
        if (left.tier != Tier.VALUE || right.tier != Tier.VALUE) {
            return left.tier.compareTo(right.tier);
        }
        int order = left.keys.compare(left.row, right.keys, right.row);
        return key.descending() ? -order : order;
    }
}
