package dev.asterism.executor.aggregate;

import dev.asterism.executor.evaluate.EvaluatorList;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.fuse.Cells;
import dev.asterism.executor.fuse.FusedSums;
import dev.asterism.executor.fuse.Strip;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.executor.pipeline.StoredInput.Origin;
import dev.asterism.executor.pipeline.StoredRows;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums a table's blocks as they are stored, below any join and before any key is evaluated. The columns that the keys
 * read are the axes of an array of totals: for {@code GROUP BY year(day), shop.town}, the day and the code of the shop's
 * town. Keys are evaluated and hashed only at the end, once for each slot that has rows. A block that does not suit is
 * left to become a batch. For one thread.
 */
final class BlockTotals implements Predicate<StoredRows> {
    /** So that the totals stay in the processor's own cache. */
    private static final int MAX_CELLS = 1 << 17;

    /** Setting up and reading out this many slots costs about as much as aggregating one row in a batch. */
    private static final int SLOTS_PER_ROW = 4;

    /** Neighbouring rows often share a slot. Taking turns among copies of a few slots, they need not wait for each other. */
    private static final int STRIPES = 4;

    private static final int MAX_STRIPED_SLOTS = 256;

    /** A column that the keys read. */
    private record KeyColumn(int channel, Origin origin, StoredAxis axis) {}

    private final List<Expression> keys;
    private final List<KeyColumn> keyColumns;
    private final List<StoredAxis> axes;

    /** The axes of joins that the scan has not tested. Rows at their position 0 have no match. */
    private final List<StoredAxis> untested;

    private final FusedSums sums;
    private final List<Integer> storedChannels;
    private final Supplier<List<GroupCollector>> newCollectors;
    private final Allowance memory;
    private final Run run;

    private final Strip strip = new Strip();
    private final int[] slots = new int[Strip.MAX_ROWS];
    private final int[] positions = new int[Strip.MAX_ROWS];
    private final int[] nullRows = new int[Strip.MAX_ROWS];

    private @Nullable List<GroupCollector> collectors;
    private @Nullable Cells cells;
    private int stripes;

    /** The rows seen since the slots were last laid out. They must repay doing so again. */
    private long rowsSeen;

    private BlockTotals(
            List<Expression> keys,
            List<KeyColumn> keyColumns,
            List<StoredAxis> untested,
            FusedSums sums,
            List<Integer> storedChannels,
            Supplier<List<GroupCollector>> newCollectors,
            Reservation memory,
            Run run) {
        this.keys = keys;
        this.keyColumns = keyColumns;
        this.untested = untested;
        axes = keyColumns.stream().map(KeyColumn::axis).distinct().toList();
        this.sums = sums;
        this.storedChannels = storedChannels;
        this.newCollectors = newCollectors;
        this.memory = new Allowance(memory);
        this.run = run;
    }

    /** Has the input's blocks summed, if the aggregation suits. The list gets an entry as each thread is set up. */
    static List<BlockTotals> divert(
            Aggregation aggregation,
            OperatorFactory rows,
            Supplier<List<GroupCollector>> newCollectors,
            Reservation memory,
            Run run) {
        List<BlockTotals> threads = new ArrayList<>();
        StoredInput input = rows.morselCount() > 1 ? rows.stored() : null;
        BlockTotals first = input == null ? null : of(aggregation, input, newCollectors, memory, run);
        if (input != null && first != null) {
            input.scan().divert(() -> {
                BlockTotals totals = threads.isEmpty()
                        ? first
                        : Objects.requireNonNull(of(aggregation, input, newCollectors, memory, run));
                threads.add(totals);
                return totals;
            });
        }
        return threads;
    }

    /** Turns what the threads have summed into groups, and returns the collectors that hold them. */
    static List<List<GroupCollector>> finish(List<BlockTotals> threads) {
        threads.forEach(thread -> thread.flush(threads.get(0)));
        return threads.stream()
                .flatMap(thread -> Stream.ofNullable(thread.collectors))
                .toList();
    }

    private static @Nullable BlockTotals of(
            Aggregation aggregation,
            StoredInput input,
            Supplier<List<GroupCollector>> newCollectors,
            Reservation memory,
            Run run) {
        FusedSums sums = FusedSums.of(aggregation.calls(), run.evaluation());
        if (sums == null || aggregation.keys().stream().anyMatch(Evaluators::isVolatile)) {
            return null;
        }
        List<Integer> storedChannels = input.storedChannels(sums.channels());
        if (storedChannels == null) {
            return null;
        }
        List<KeyColumn> columns = new ArrayList<>();
        for (Expression key : aggregation.keys()) {
            if (!addColumns(key, input, columns)) {
                return null;
            }
        }
        List<StoredAxis> untested = new ArrayList<>();
        for (Origin join : input.untested()) {
            StoredAxis axis = axisOf(join, columns);
            if (axis == null) {
                return null;
            }
            untested.add(axis);
        }
        BlockTotals totals = new BlockTotals(
                aggregation.keys(), columns, untested, sums, storedChannels, newCollectors, memory, run);
        return totals.hasFewSlots() ? totals : null;
    }

    /** Adds the columns that an expression reads; false if one cannot be an axis. */
    private static boolean addColumns(Expression part, StoredInput input, List<KeyColumn> columns) {
        if (!(part instanceof Column column)) {
            return part.operands().stream().allMatch(operand -> addColumns(operand, input, columns));
        }
        Origin origin = input.origin(column.channel());
        if (origin == null) {
            return false;
        }
        StoredAxis axis = axisOf(origin, columns);
        if (axis == null) {
            axis = StoredAxis.of(origin, column.type(), input, MAX_CELLS);
        }
        return axis != null && columns.add(new KeyColumn(column.channel(), origin, axis));
    }

    private static @Nullable StoredAxis axisOf(Origin origin, List<KeyColumn> columns) {
        for (KeyColumn known : columns) {
            if (known.origin.equals(origin) || known.axis.serves(origin)) {
                return known.axis;
            }
        }
        return null;
    }

    /** Sums a block's selected rows. Returns false, with nothing added, if it does not suit. */
    @Override
    public boolean test(StoredRows block) {
        rowsSeen += block.selected();
        boolean stale = cells == null;
        for (StoredAxis axis : axes) {
            if (!axis.load(block)) {
                return false;
            }
            stale |= axis.isStale();
        }
        if (stale && !(hasFewSlots() && slotCount() <= SLOTS_PER_ROW * rowsSeen)) {
            return false;
        }
        strip.start(block);
        if (!sums.load(column -> block.read(storedChannels.get(column)), strip)) {
            return false;
        }
        Cells totals = cells;
        if (stale || totals == null || !sums.claim(totals)) {
            totals = refit();
            if (totals == null || !sums.claim(totals)) {
                return false;
            }
        }
        while (strip.next()) {
            sums.add(strip, axes.isEmpty() ? null : locate(), totals);
        }
        return true;
    }

    private double slotCount() {
        double count = 1;
        for (StoredAxis axis : axes) {
            count *= axis.nextWidth();
        }
        return count;
    }

    private boolean hasFewSlots() {
        return slotCount() * sums.width() <= MAX_CELLS;
    }

    /** Starts on empty totals that suit the present block; null if there is no memory for them. */
    private @Nullable Cells refit() {
        flush(this);
        axes.forEach(StoredAxis::refit);
        rowsSeen = 0;
        stripes = axes.isEmpty() || slotCount() > MAX_STRIPED_SLOTS ? 1 : STRIPES;
        int count = stripes * (int) slotCount();
        cells = memory.tryGrow(sums.bytesFor(count)) ? sums.newCells(count) : null;
        return cells;
    }

    /** The slots of the strip's rows. The stripe is the most significant digit, and the axes follow in order. */
    private int[] locate() {
        int count = strip.count();
        for (int i = 0, last = stripes - 1; i < count; i++) {
            slots[i] = i & last;
        }
        for (StoredAxis axis : axes) {
            axis.locate(strip, positions, nullRows);
            append(slots, positions, axis.width(), count);
        }
        return slots;
    }

    private static void append(int[] slots, int[] positions, int width, int count) {
        for (int i = 0; i < count; i++) {
            slots[i] = slots[i] * width + positions[i];
        }
    }

    /** Moves the totals to the groups of this thread or, once all have ended, of another. */
    private void flush(BlockTotals target) {
        Cells totals = cells;
        if (totals == null) {
            return;
        }
        if (target.collectors == null) {
            target.collectors = newCollectors.get();
        }
        EvaluatorList evaluators = new EvaluatorList(keys, run.evaluation());
        int[] filled = matched(totals.filled());
        for (int from = 0; from < filled.length; from += run.batchRows()) {
            run.checkCancelled();
            int[] some = Arrays.copyOfRange(filled, from, Math.min(filled.length, from + run.batchRows()));
            Batch evaluated = Batch.of(some.length, evaluators.evaluate(keyColumnsOf(some)));
            for (GroupCollector collector : target.collectors) {
                collector.add(evaluated, sums, totals, some);
            }
        }
        cells = null;
        memory.close();
    }

    private int[] matched(int[] filled) {
        int[] kept = filled;
        for (int i = axes.size() - 1, below = 1; i >= 0; below *= axes.get(i--).width()) {
            int step = below;
            int width = axes.get(i).width();
            if (untested.contains(axes.get(i))) {
                kept = Arrays.stream(kept)
                        .filter(slot -> slot / step % width != 0)
                        .toArray();
            }
        }
        return kept;
    }

    /** A row of the input for each slot, with only the columns that the keys read. */
    private Batch keyColumnsOf(int[] some) {
        int width = keyColumns.stream().mapToInt(KeyColumn::channel).max().orElse(-1) + 1;
        Vector[] columns = new Vector[width];
        Arrays.fill(columns, ConstantVector.ofNull(Layout.LONG, some.length));
        int[] rest = some.clone();
        for (int i = axes.size() - 1; i >= 0; i--) {
            StoredAxis axis = axes.get(i);
            int[] digits = new int[rest.length];
            for (int row = 0, base = axis.width(); row < rest.length; row++) {
                digits[row] = rest[row] % base;
                rest[row] /= base;
            }
            for (KeyColumn column : keyColumns) {
                if (column.axis.equals(axis)) {
                    columns[column.channel] = axis.values(column.origin, digits);
                }
            }
        }
        return Batch.of(some.length, columns);
    }
}
