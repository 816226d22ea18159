package dev.asterism.storage.index;

import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.SortedBlocks;
import dev.asterism.storage.block.Span;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;

/** Finds where a range of keys lies in a piece: by the bounds of its blocks, then a column at a time. */
final class PieceSearch {
    private PieceSearch() {}

    static Span entries(Piece piece, KeyRange range) {
        Span span = byFirstColumn(piece, range);
        for (int column = 1; column < range.columns() && !span.isEmpty(); column++) {
            span = narrow(piece, column, span, range);
        }
        return span;
    }

    private static Span byFirstColumn(Piece piece, KeyRange range) {
        StoredColumn column = piece.column(0);
        BlockBounds bounds = column.bounds();
        FlatVector least = range.least(0);
        FlatVector greatest = range.greatest(0);
        int row = range.row(0);
        int blocks = piece.file().blockCount();
        int first = least == null ? 0 : firstReaching(bounds, blocks, least, row);
        int end = greatest == null ? blocks : firstAbove(bounds.minimums(), first, blocks, greatest, row);
        if (first >= end) {
            return Span.EMPTY;
        }
        int blockRows = piece.file().blockRows();
        if (!(bounds.minimums() instanceof LongVector)) {
            Span candidates = new Span(
                    first * blockRows, Math.min(end * blockRows, piece.file().rowCount()));
            return narrow(piece, 0, candidates, range);
        }
        // The bounds of integers are exact, so the range begins in the first of these blocks and ends in the last.
        long low = least == null ? Long.MIN_VALUE : ((LongVector) least).values()[row];
        long high = greatest == null ? Long.MAX_VALUE : ((LongVector) greatest).values()[row];
        Span head = column.between(first, low, high);
        Span tail = end - 1 == first ? head : column.between(end - 1, low, high);
        return new Span(first * blockRows + head.from(), (end - 1) * blockRows + tail.to());
    }

    /** The first block that is not wholly below a value. */
    static int firstReaching(BlockBounds bounds, int blocks, FlatVector value, int row) {
        if (bounds.maximums() instanceof LongVector maximums) {
            return SortedBlocks.countBelow(maximums.values(), blocks, ((LongVector) value).values()[row]);
        }
        int low = 0;
        int high = blocks;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBelow(bounds, middle, value, row)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static boolean isBelow(BlockBounds bounds, int block, FlatVector value, int row) {
        return !bounds.maximums().isNull(block) && bounds.maximums().compare(block, value, row) < 0;
    }

    /** Tries the second block first, since most ranges end in the block in which they begin. */
    private static int firstAbove(FlatVector minimums, int from, int to, FlatVector value, int row) {
        int low = from;
        int high = to;
        for (int middle = Math.min(from + 1, to - 1); low < high; middle = (low + high) >>> 1) {
            if (minimums.compare(middle, value, row) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Within entries that are sorted by a column, those whose values in it are in the range. */
    private static Span narrow(Piece piece, int column, Span span, KeyRange range) {
        FlatVector least = range.least(column);
        FlatVector greatest = range.greatest(column);
        int row = range.row(column);
        int from = span.from();
        for (int high = span.to(); least != null && from < high; ) {
            int middle = (from + high) >>> 1;
            if (compare(piece, column, middle, least, row) < 0) {
                from = middle + 1;
            } else {
                high = middle;
            }
        }
        int to = span.to();
        // Most keys have one entry, so the second is tried first.
        for (int low = from, middle = Math.min(from + 1, to - 1);
                greatest != null && low < to;
                middle = (low + to) >>> 1) {
            if (compare(piece, column, middle, greatest, row) <= 0) {
                low = middle + 1;
            } else {
                to = middle;
            }
        }
        return new Span(from, to);
    }

    private static int compare(Piece piece, int column, int entry, FlatVector value, int row) {
        int blockRows = piece.file().blockRows();
        return Blocks.compare(piece.column(column).read(entry / blockRows), entry % blockRows, value, row);
    }
}
