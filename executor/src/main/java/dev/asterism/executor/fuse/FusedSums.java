package dev.asterism.executor.fuse;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.loop.LoopCache;
import dev.asterism.executor.loop.SumLoop;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sums, averages and counts of an aggregation, computed in one pass over a batch with no vector between the steps. A
 * batch that has NULLs, or values that might overflow, is left to the ordinary evaluators, which also raise the errors.
 * For one thread.
 */
public final class FusedSums {
    /** With fewer aggregates and operations, separate passes are as fast. */
    private static final int MIN_WORK = 3;

    private final SumProgram program;
    private final LoopCache.Entry entry;
    private final int[] cellOfCall;
    private final long[] constants;
    private final long[][] columns;
    private final long[] magnitudes;
    private @Nullable SumLoop loop;
    private boolean overflowed;

    private FusedSums(SumProgram program, int[] cellOfCall, LoopCache loops) {
        this.program = program;
        this.cellOfCall = cellOfCall;
        entry = loops.entry(program.source());
        constants = program.constants();
        columns = new long[program.channels().size()][];
        magnitudes = new long[columns.length];
    }

    /** Null when some call is of another kind, or there is too little to gain. */
    public static @Nullable FusedSums of(List<AggregateCall> calls, EvaluationContext context, LoopCache loops) {
        List<Expression> summed = new ArrayList<>();
        int[] cellOfCall = new int[calls.size()];
        int work = 0;
        for (int i = 0; i < cellOfCall.length; i++) {
            AggregateCall call = calls.get(i);
            boolean sums = call.function().equals("sum") || call.function().equals("avg");
            boolean countsRows =
                    call.function().equals("count") && call.arguments().isEmpty();
            if (call.distinct() || call.filter() != null || !(sums || countsRows)) {
                return null;
            }
            if (sums) {
                Expression value = call.arguments().get(0);
                if (!summed.contains(value)) {
                    summed.add(value);
                }
                cellOfCall[i] = 1 + summed.indexOf(value);
                work += value.operands().size();
            }
            work++;
        }
        SumProgram program = work < MIN_WORK ? null : SumProgram.of(summed, context);
        return program == null ? null : new FusedSums(program, cellOfCall, loops);
    }

    /** The cells of one group: its count of rows, then its sums. */
    public int width() {
        return program.width();
    }

    /** The cell of a group that holds a call's sum or count. */
    public int cellOf(int call) {
        return cellOfCall[call];
    }

    /** Takes a batch's columns, and says whether {@link #add} may follow. */
    public boolean load(Batch batch) {
        loop = overflowed ? null : entry.forOneBatch();
        for (int i = 0; loop != null && i < columns.length; i++) {
            FlatVector column = batch.flatColumn(program.channels().get(i));
            if (column.mayHaveNulls() || (column instanceof WideVector wide && wide.highs() != null)) {
                return false;
            }
            columns[i] = column instanceof WideVector wide ? wide.lows() : ((LongVector) column).values();
        }
        return loop != null;
    }

    /** Each group's cells for the loaded rows; null when they may have overflowed. */
    public long @Nullable [] add(int[] groups, int count, int groupCount) {
        long[] cells = new long[groupCount * width()];
        Objects.requireNonNull(loop).add(count, groups, columns, constants, cells, magnitudes);
        overflowed = !program.wasExact(magnitudes, count);
        return overflowed ? null : cells;
    }
}
