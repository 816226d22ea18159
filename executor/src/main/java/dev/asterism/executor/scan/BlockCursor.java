package dev.asterism.executor.scan;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.StoredRows;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's place in a table: a block, and the rows of it that have passed the filters so far. */
final class BlockCursor implements StoredRows {
    private final List<ScanColumn> columns;
    private final @Nullable BlockBounds[] bounds;
    /** The channels that were last read as narrow blocks, and those blocks of the present place. */
    private final boolean[] wanted;

    private final @Nullable NarrowBlock[] fetched;

    /** Never read, but storing it keeps the reads that it comes from. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    private @Nullable Segment segment;
    private int block;
    private int rowCount;
    private long firstPosition;
    private final Selection selection = new Selection(SimdWarmUp.kernels());

    private final Reservation blockMemory;
    private LargeBlocks large;

    /** The reservation is for blocks of very long text, while the cursor is at them. */
    BlockCursor(List<ScanColumn> columns, Reservation blockMemory) {
        this.blockMemory = blockMemory;
        large = new LargeBlocks(blockMemory);
        this.columns = columns;
        bounds = new BlockBounds[columns.size()];
        wanted = new boolean[columns.size()];
        fetched = new NarrowBlock[columns.size()];
    }

    /** Turns to a block, with all its rows selected. */
    void moveTo(Segment nextSegment, int nextBlock) {
        if (!nextSegment.equals(segment)) {
            Arrays.fill(bounds, null);
        }
        leave();
        segment = nextSegment;
        block = nextBlock;
        rowCount = nextSegment.rowCount(nextBlock);
        selection.selectAll(rowCount);
    }

    /** Says how many rows of the table come before the present block. */
    void countFrom(long position) {
        firstPosition = position;
    }

    /** Lets go of what was read of the present block. */
    void leave() {
        Arrays.fill(fetched, null);
        large.release();
        large = new LargeBlocks(blockMemory);
    }

    int block() {
        return block;
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public int selected() {
        return selection.count();
    }

    BlockBounds bounds(int channel) {
        BlockBounds known = bounds[channel];
        if (known == null) {
            known = segment().bounds(columns.get(channel).id());
            bounds[channel] = known;
        }
        return known;
    }

    @Override
    public long @Nullable [] mask() {
        return selection.bitmap();
    }

    @Override
    public int[] rows() {
        return selection.rows();
    }

    @Override
    public Block read(int channel) {
        Block known = fetched[channel];
        if (known != null) {
            return known;
        }
        Block read = large.read(segment(), columns.get(channel).id(), block);
        wanted[channel] = read instanceof NarrowBlock;
        return read;
    }

    /**
     * Finds the cached blocks of the columns that earlier blocks needed. Reaching one takes several cache misses in a row, and
     * here those of all the columns overlap.
     */
    void fetchAhead() {
        for (int channel = 0; channel < wanted.length; channel++) {
            if (wanted[channel] && segment().cached(columns.get(channel).id(), block) instanceof NarrowBlock narrow) {
                fetched[channel] = narrow;
            }
        }
        int sum = 0;
        for (NarrowBlock narrow : fetched) {
            sum += narrow == null ? 0 : (int) narrow.get(0);
        }
        touched = sum;
    }

    Selection selection() {
        return selection;
    }

    void dropDeleted() {
        selection.drop(segment().deleted(block));
    }

    /** One column of the selected rows. */
    FlatVector gather(Block values) {
        return (selected() == rowCount ? values.load() : values.gather(selection.rows(), selected())).flatten();
    }

    /** The selected rows, with no column read yet. */
    Batch batch() {
        ColumnSource[] sources = new ColumnSource[columns.size()];
        for (int channel = 0; channel < sources.length; channel++) {
            int id = columns.get(channel).id();
            sources[channel] = switch (id) {
                case ScanColumn.ROW_ID -> new RowIds(segment().firstRowId(block), rowCount);
                case ScanColumn.POSITION -> new RowPositions(firstPosition, segment(), block);
                default -> new UnreadBlock(large, segment(), id, block);
            };
        }
        Batch whole = Batch.of(rowCount, sources);
        return selected() == rowCount ? whole : whole.select(selection.rows(), selected());
    }

    private Segment segment() {
        return Objects.requireNonNull(segment);
    }

    private record UnreadBlock(LargeBlocks large, Segment segment, int columnId, int block) implements ColumnSource {
        @Override
        public Vector load() {
            return large.read(segment, columnId, block).load();
        }

        @Override
        public Vector gather(int[] rows, int count) {
            return large.read(segment, columnId, block).gather(rows, count);
        }
    }

    private record RowIds(long first, int rowCount) implements ColumnSource {
        @Override
        public Vector load() {
            return gather(Rows.range(0, rowCount), rowCount);
        }

        @Override
        public Vector gather(int[] rows, int count) {
            long[] ids = new long[count];
            for (int i = 0; i < count; i++) {
                ids[i] = first + rows[i];
            }
            return new LongVector(ids, count, null);
        }
    }
}
