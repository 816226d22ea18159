package dev.asterism.executor.fuse;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The sums, averages and counts of an aggregation, computed a {@link Strip} at a time in arrays that are used again. Rows
 * whose values might overflow are left to the ordinary evaluators, which also raise the errors. For one thread.
 */
public final class FusedSums {
    private static final Set<String> FUNCTIONS = Set.of("sum", "avg", "count");

    private final SumProgram program;
    private final int[] cellOfCall;

    /** The loaded columns, each a narrow block or a vector. */
    private final ColumnSource[] columns;

    private final long[] @Nullable [] columnNulls;
    private final double[] sizes;

    /** For each sum, a bitmap of the rows in which it is NULL. */
    private final long[] @Nullable [] nulls;

    /** The most that the loaded rows can add to a sum. */
    private double weight;

    private @Nullable Scratch scratch;

    /** What is needed only once rows are added. */
    private final class Scratch {
        final long[][] steps = program.newValues(Strip.MAX_ROWS);
        final long[][] cells = new long[width()][];
        final int[] masked = new int[Strip.MAX_ROWS];
        final int[] nullRows = new int[Strip.MAX_ROWS];

        /** The slots when there is only one: 0, but for a masked row. */
        final int[] soleSlots = new int[Strip.MAX_ROWS];

        Scratch() {
            cells[0] = new long[Strip.MAX_ROWS];
            Arrays.fill(cells[0], 1);
            for (int cell = 1; cell < cells.length; cell++) {
                cells[cell] = steps[program.stepOfSum(cell - 1)];
            }
        }
    }

    private FusedSums(SumProgram program, int[] cellOfCall) {
        this.program = program;
        this.cellOfCall = cellOfCall;
        columns = new ColumnSource[program.channels().size()];
        columnNulls = new long[columns.length][];
        sizes = new double[columns.length];
        nulls = new long[program.sumCount()][];
    }

    /** Null when some call is of another kind. */
    public static @Nullable FusedSums of(List<AggregateCall> calls, EvaluationContext context) {
        List<Expression> summed = new ArrayList<>();
        int[] cellOfCall = new int[calls.size()];
        for (int i = 0; i < cellOfCall.length; i++) {
            AggregateCall call = calls.get(i);
            if (call.distinct()
                    || call.filter() != null
                    || !FUNCTIONS.contains(call.function())
                    || call.arguments().size() > 1) {
                return null;
            }
            for (Expression value : call.arguments()) {
                if (!summed.contains(value)) {
                    summed.add(value);
                }
                cellOfCall[i] = 1 + summed.indexOf(value);
            }
        }
        SumProgram program = SumProgram.of(summed, context);
        return program == null ? null : new FusedSums(program, cellOfCall);
    }

    /** The channels that the sums read. */
    public List<Integer> channels() {
        return program.channels();
    }

    /** The number of aggregates and operations, each of which the ordinary evaluators make a pass for. */
    public int work() {
        return cellOfCall.length + program.operations();
    }

    /** The cells of one slot: its count of rows, then its sums. */
    public int width() {
        return 1 + program.sumCount();
    }

    /** The cell of a slot that holds a call's sum or count. */
    public int cellOf(int call) {
        return cellOfCall[call];
    }

    public long bytesFor(int slots) {
        return Cells.bytesFor(slots, width());
    }

    public Cells newCells(int slots) {
        return new Cells(slots, width());
    }

    /** Takes a block or a vector for each of the {@link #channels}, and says whether their rows can be added. */
    public boolean load(IntFunction<ColumnSource> source, Strip rows) {
        for (int i = 0; i < columns.length; i++) {
            ColumnSource column = source.apply(i);
            if (column instanceof NarrowBlock narrow) {
                double base = (double) narrow.base();
                sizes[i] = Math.max(Math.abs(base), Math.abs(base + narrow.maxOffset()));
                columnNulls[i] = narrow.nulls();
                columns[i] = narrow;
                continue;
            }
            FlatVector flat = column.load().flatten();
            if (flat instanceof WideVector wide && wide.highs() == null) {
                flat = new LongVector(wide.lows(), wide.size(), wide.nulls());
            }
            if (!(flat instanceof LongVector longs)) {
                return false;
            }
            sizes[i] = rows.magnitude(longs.values()) + 1.0;
            columnNulls[i] = longs.nulls();
            columns[i] = longs;
        }
        weight = program.largestSum(sizes) * rows.total();
        for (int sum = 0; sum < nulls.length; sum++) {
            nulls[sum] = nullsOf(program.columnsOfSum(sum), rows.blockRows());
        }
        return weight <= Cells.LIMIT;
    }

    /** Claims room for the loaded rows; false if the cells might overflow. Empty cells always have room. */
    public boolean claim(Cells cells) {
        return cells.claim(weight);
    }

    /** Adds one strip of the loaded rows to their slots, which this may change; with none given, to slot 0. */
    public void add(Strip strip, int @Nullable [] slots, Cells cells) {
        if (scratch == null) {
            scratch = new Scratch();
        }
        Scratch arrays = scratch;
        for (int i = 0; i < columns.length; i++) {
            long[] values = arrays.steps[program.stepOfColumn(i)];
            if (columns[i] instanceof NarrowBlock narrow) {
                strip.read(narrow, values);
            } else {
                strip.read(((LongVector) columns[i]).values(), values);
            }
        }
        program.evaluate(arrays.steps, strip.count());
        int[] rowSlots = slots == null ? arrays.soleSlots : slots;
        int masked = strip.findMasked(arrays.masked);
        for (int i = 0; i < masked; i++) {
            rowSlots[arrays.masked[i]] = cells.maskedSlot();
        }
        for (int cell = 1; cell < arrays.cells.length; cell++) {
            for (int i = strip.find(nulls[cell - 1], arrays.nullRows) - 1; i >= 0; i--) {
                arrays.cells[cell][arrays.nullRows[i]] = 0;
                cells.countNull(cell, rowSlots[arrays.nullRows[i]]);
            }
        }
        if (slots != null) {
            cells.add(slots, arrays.cells, strip.count());
            return;
        }
        for (int i = 0; i < masked; i++) {
            rowSlots[arrays.masked[i]] = 0;
            for (int cell = 1; cell < arrays.cells.length; cell++) {
                arrays.cells[cell][arrays.masked[i]] = 0;
            }
        }
        cells.add(arrays.cells, strip.count(), masked);
    }

    private long @Nullable [] nullsOf(BitSet read, int rowCount) {
        long[] union = null;
        for (int i = read.nextSetBit(0); i >= 0; i = read.nextSetBit(i + 1)) {
            union = Bitmaps.or(union, columnNulls[i], rowCount);
        }
        return union;
    }
}
