package dev.asterism.executor.aggregate;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.pipeline.BlockSummary;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Computes {@code count}, {@code min} and {@code max} of a scan's columns, with no groups, from the bounds and row counts of
 * its blocks. A block for which those do not tell the answer is aggregated as usual, and the two results are combined.
 */
public final class BoundsAggregation implements BlockSummary {
    private final List<Total> totals;

    private BoundsAggregation(List<AggregateCall> calls) {
        totals = calls.stream().map(Total::new).toList();
    }

    public static boolean suits(AggregateExec node) {
        Aggregation aggregation = node.aggregation();
        return node.input() instanceof ScanExec scan
                && aggregation.keys().isEmpty()
                && aggregation.groupingSets().isEmpty()
                && aggregation.calls().stream().allMatch(call -> suits(call, scan));
    }

    private static boolean suits(AggregateCall call, ScanExec scan) {
        boolean counts = call.function().equals("count");
        // An aggregation with DISTINCT may start again on disk, and the scan can be summarized only once.
        if (call.filter() != null || call.distinct() || call.arguments().size() > 1) {
            return false;
        }
        if (call.arguments().isEmpty()) {
            return counts;
        }
        return call.arguments().get(0) instanceof Column column
                && !ScanColumn.isPseudo(scan.columns().get(column.channel()).id())
                && (counts || (Set.of("min", "max").contains(call.function()) && hasValuesForBounds(column.type())));
    }

    /** The bounds of other types are keys, or may be cut short without showing it. */
    private static boolean hasValuesForBounds(DataType type) {
        return KeyForm.isPlain(type)
                && (type.layout() != Layout.BYTES || type.kind().isText());
    }

    public static OperatorFactory open(AggregateExec node, Run run) {
        BoundsAggregation summary = new BoundsAggregation(node.aggregation().calls());
        OperatorFactory scan = run.open(node.input());
        scan.summarize(summary);
        OperatorFactory rest = HashAggregation.open(node.aggregation(), () -> scan, run);
        return new MappingFactory(rest, () -> summary::combine, channel -> -1);
    }

    @Override
    public synchronized boolean take(IntFunction<BlockBounds> bounds, int block, int rows, int deletedRows) {
        if (deletedRows == rows) {
            return true;
        }
        for (Total total : totals) {
            if (total.channel >= 0 && !total.isToldBy(bounds.apply(total.channel), block, rows, deletedRows)) {
                return false;
            }
        }
        for (Total total : totals) {
            if (total.channel < 0) {
                total.count += rows - deletedRows;
            } else {
                total.add(bounds.apply(total.channel), block, rows, deletedRows);
            }
        }
        return true;
    }

    /** The whole answer, given the one row of that for the blocks that were read. */
    private synchronized Batch combine(Batch rest) {
        List<FlatVector> columns = new ArrayList<>();
        for (Total total : totals) {
            columns.add(total.combine(rest.flatColumn(columns.size())));
        }
        return Batch.of(1, columns);
    }

    /** One call's value over the blocks that were taken. */
    private static final class Total {
        /** Negative for {@code count(*)}. */
        final int channel;

        final boolean counts;
        final boolean greatest;
        long count;
        private @Nullable FlatVector extremes;
        private int extremeRow;

        Total(AggregateCall call) {
            channel =
                    call.arguments().isEmpty() ? -1 : ((Column) call.arguments().get(0)).channel();
            counts = call.function().equals("count");
            greatest = call.function().equals("max");
        }

        boolean isToldBy(BlockBounds bounds, int block, int rows, int deletedRows) {
            int nulls = bounds.nullCount(block);
            if (nulls == rows) {
                return true;
            }
            if (counts) {
                return nulls == 0 || deletedRows == 0;
            }
            FlatVector side = sideOf(bounds);
            return !side.isNull(block)
                    && (!beats(side, block) || (deletedRows == 0 && BlockBounds.isWhole(side, block)));
        }

        void add(BlockBounds bounds, int block, int rows, int deletedRows) {
            int nulls = bounds.nullCount(block);
            if (nulls == rows) {
                return;
            }
            count += rows - deletedRows - nulls;
            if (!counts && beats(sideOf(bounds), block)) {
                extremes = sideOf(bounds);
                extremeRow = block;
            }
        }

        FlatVector combine(FlatVector rest) {
            if (counts) {
                return LongVector.of(count + ((LongVector) rest).values()[0]);
            }
            if (extremes == null || (!rest.isNull(0) && beats(rest, 0))) {
                return rest;
            }
            if (extremes instanceof DoubleVector doubles) {
                // As from the rows, the extreme of the two zeros is the positive one.
                return new DoubleVector(new double[] {doubles.values()[extremeRow] + 0.0}, 1, null);
            }
            return extremes.gather(new int[] {extremeRow}, 1);
        }

        private FlatVector sideOf(BlockBounds bounds) {
            return greatest ? bounds.maximums() : bounds.minimums();
        }

        private boolean beats(FlatVector values, int row) {
            return extremes == null || Integer.signum(values.compare(row, extremes, extremeRow)) == (greatest ? 1 : -1);
        }
    }
}
