package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BlockSummary;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Progress;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.SlicingOperator;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.executor.pipeline.StoredRows;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scans a table's blocks, a few to a morsel. */
public final class TableScan implements OperatorFactory, StoredInput.Scan {
    private static final int MORSEL_BLOCKS = 4;
    /** The bounds of so many blocks are judged sooner than a worker wakes. */
    private static final int FEW_BLOCKS = 32;
    /** A thread may have a block of text as decoded and as filtered. If all threads cannot, one scans alone. */
    private static final long TEXT_COPIES = 2;
    /** A key bitmap is widened to a column's whole range, which spares each row a range check, up to this size. */
    private static final long MAX_WIDENED_SPAN = 1 << 24;

    private static final double NEARLY_ALL = 0.9;

    private final ScanExec plan;
    private final TableData data;
    private final List<Segment> segments;
    private final ScanConditions conditions;
    private final Reservation memory;
    private final Reservation blockMemory;
    private final @Nullable NodeProfile profile;
    private final Progress progress;
    private final int batchRows;
    /** For each segment, the number of blocks in it and in those before it. */
    private final int[] ends;

    /** For each block, the position of its first row; null unless the scan gives positions. */
    private final long @Nullable [] positions;

    private final int blockCount;
    private int morselBlocks;

    /** If there is one, it gives the order of the blocks, and each is a morsel. */
    private @Nullable CutoffFilter leading;

    private @Nullable BlockSummary summary;

    private Supplier<Predicate<StoredRows>> newTaker = () -> block -> false;

    private TableScan(ScanExec plan, TableData data, @Nullable NodeProfile profile, Run run) {
        this.profile = profile;
        this.plan = plan;
        this.data = data;
        segments = data.segments();
        conditions = new ScanConditions(plan, data.rowCount(), run.evaluation());
        memory = run.reserve("scan of " + plan.tableName());
        blockMemory = run.reserveForBatches("long text of " + plan.tableName());
        batchRows = run.batchRows();
        progress = run.progress();
        ends = new int[segments.size()];
        int blocks = 0;
        for (int i = 0; i < ends.length; i++) {
            blocks += segments.get(i).blockCount();
            ends[i] = blocks;
        }
        blockCount = blocks;
        positions = plan.columns().stream().anyMatch(column -> column.id() == ScanColumn.POSITION)
                ? RowPositions.ofBlocks(segments, blocks)
                : null;
        conditions.lists().forEach(list -> restrict(list.channel(), list.keys()));
        boolean alone = blocks > MORSEL_BLOCKS
                && run.threads() > 1
                && (readsOneMorsel() || TEXT_COPIES * run.threads() * textBytes() > blockMemory.limit());
        morselBlocks = alone ? blocks : MORSEL_BLOCKS;
    }

    /** Whether the table is small, and its bounds leave too few blocks to be worth waking a worker. */
    private boolean readsOneMorsel() {
        if (blockCount > FEW_BLOCKS || plan.filter() == null) {
            return false;
        }
        BlockCursor cursor = new BlockCursor(plan.columns(), blockMemory);
        int read = 0;
        for (Segment segment : segments) {
            for (int block = 0; block < segment.blockCount() && read <= MORSEL_BLOCKS; block++) {
                cursor.moveTo(segment, block);
                read += conditions.mayPass(cursor) ? 1 : 0;
            }
        }
        return read <= MORSEL_BLOCKS;
    }

    /** About the most that one block of each text column takes. */
    private long textBytes() {
        long bytes = 0;
        for (ScanColumn column : plan.columns()) {
            if (column.type().layout() == Layout.BYTES) {
                bytes += segments.stream()
                        .mapToLong(segment -> segment.textBlockBytes(column.id()))
                        .max()
                        .orElse(0);
            }
        }
        return bytes;
    }

    public static OperatorFactory open(ScanExec plan, Snapshot snapshot, @Nullable NodeProfile profile, Run run) {
        return new TableScan(plan, snapshot.data(plan.tableId()), profile, run);
    }

    @Override
    public int morselCount() {
        return (blockCount + morselBlocks - 1) / morselBlocks;
    }

    @Override
    public Operator newOperator() {
        return new SlicingOperator(new ScanOperator(), batchRows);
    }

    @Override
    public boolean restrict(int channel, KeySet keys) {
        int columnId = plan.columns().get(channel).id();
        if (ScanColumn.isPseudo(columnId)) {
            return false;
        }
        conditions.add(new KeyFilter(channel, widened(keys, range(channel))));
        return true;
    }

    @Override
    public IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
        ScanColumn column = plan.columns().get(channel);
        if (ScanColumn.isPseudo(column.id())
                || blockCount < 2
                || morselBlocks > MORSEL_BLOCKS
                || Expressions.conjuncts(plan.filter()).stream().anyMatch(Evaluators::isVolatile)) {
            return IntUnaryOperator.identity();
        }
        leading = new CutoffFilter(channel, column, segments, cutoff);
        conditions.add(leading);
        morselBlocks = 1;
        return leading::blockAt;
    }

    @Override
    public void summarize(BlockSummary blocks) {
        summary = blocks;
    }

    @Override
    public StoredInput stored() {
        return new StoredInput(
                this,
                channel -> ScanColumn.isPseudo(columnId(channel)) ? null : new StoredInput.Stored(channel),
                List.of());
    }

    private int columnId(int channel) {
        return plan.columns().get(channel).id();
    }

    @Override
    public double combinations(List<Integer> channels) {
        double product = 1;
        for (int channel : channels) {
            product *= Math.max(1, data.statistics(columnId(channel)).distinctCount());
        }
        return Math.min(product, (double) data.rowCount());
    }

    /** Conditions that can fail must not see more rows because of an estimate. */
    @Override
    public boolean nearlyAllMatch(int channel, KeySet keys) {
        if (blockCount <= MORSEL_BLOCKS || conditions.canFail()) {
            return false;
        }
        LongSummaryStatistics range = range(channel);
        return range.getCount() > 0
                && keys.countBetween(range.getMin(), range.getMax()) >= NEARLY_ALL * combinations(List.of(channel));
    }

    @Override
    public void divert(Supplier<Predicate<StoredRows>> newTaker) {
        this.newTaker = newTaker;
    }

    @Override
    public LongSummaryStatistics range(int channel) {
        LongSummaryStatistics range = new LongSummaryStatistics();
        for (Segment segment : segments) {
            BlockBounds bounds = segment.bounds(columnId(channel));
            LongVector minimums = (LongVector) bounds.minimums();
            LongVector maximums = (LongVector) bounds.maximums();
            for (int block = 0, count = segment.blockCount(); block < count; block++) {
                if (!minimums.isNull(block) && !maximums.isNull(block)) {
                    range.accept(minimums.values()[block]);
                    range.accept(maximums.values()[block]);
                }
            }
        }
        return range;
    }

    private KeySet widened(KeySet keys, LongSummaryStatistics range) {
        long minimum = Math.min(keys.origin(), range.getMin());
        long maximum = Math.max(keys.last(), range.getMax());
        boolean worthwhile = (minimum < keys.origin() || maximum > keys.last())
                && KeySet.isWithin(minimum, maximum, MAX_WIDENED_SPAN)
                && memory.tryGrow(KeySet.bytesFor(minimum, maximum));
        return worthwhile ? keys.covering(minimum, maximum) : keys;
    }

    @Override
    public void close() {
        memory.close();
        blockMemory.close();
    }

    private final class ScanOperator implements Operator {
        private final BlockCursor cursor = new BlockCursor(plan.columns(), blockMemory);
        private final FilterChain filters = conditions.newChain();
        private final Predicate<StoredRows> taker = newTaker.get();
        private int segment;
        private int nextBlock;
        private int endBlock;

        @Override
        public void start(int morsel) {
            nextBlock = morsel * morselBlocks;
            endBlock = Math.min(blockCount, nextBlock + morselBlocks);
        }

        @Override
        public @Nullable Batch next() {
            if (nextBlock == endBlock) {
                cursor.leave();
                return null;
            }
            if (nextBlock % MORSEL_BLOCKS == 0) {
                progress.advance(Math.min(MORSEL_BLOCKS, blockCount - nextBlock));
            }
            int block = leading == null ? nextBlock : leading.blockAt(nextBlock);
            nextBlock++;
            if (leading != null && leading.rulesOut(block)) {
                count(true);
                return Batch.empty();
            }
            return filter(block);
        }

        private Batch filter(int block) {
            while (segment > 0 && block < ends[segment - 1]) {
                segment--;
            }
            while (block >= ends[segment]) {
                segment++;
            }
            cursor.moveTo(segments.get(segment), segment == 0 ? block : block - ends[segment - 1]);
            cursor.countFrom(positions == null ? 0 : positions[block]);
            boolean skipped = filters.rulesOut(cursor);
            count(skipped);
            if (skipped || isSummarized()) {
                return Batch.empty();
            }
            cursor.fetchAhead();
            filters.apply(cursor);
            if (cursor.selected() > 0 && !taker.test(cursor)) {
                return cursor.batch();
            }
            return Batch.empty();
        }

        private boolean isSummarized() {
            return summary != null
                    && filters.passesAll()
                    && summary.take(
                            cursor::bounds,
                            cursor.block(),
                            cursor.rowCount(),
                            Bitmaps.count(segments.get(segment).deleted(cursor.block())));
        }

        private void count(boolean skipped) {
            if (profile != null) {
                profile.countBlock(skipped);
            }
        }
    }
}
