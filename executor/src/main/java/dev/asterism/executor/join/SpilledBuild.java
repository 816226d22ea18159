package dev.asterism.executor.join;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.sort.Sort;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.spill.Steps;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A build side on disk. Its join divides the probe side in the same way when its first row is asked for. That loses the
 * probe's order, so rows that were sorted are numbered before, and sorted by their numbers afterwards.
 */
record SpilledBuild(
        JoinKind kind, List<DataType> types, List<JoinKey> keys, JoinPartitions.Parts parts, String owner, Run run)
        implements BuildSide {

    /** A bitmap of the keys may take this share of the room. */
    private static final int KEY_SET_SHARE = 4;

    @Override
    public boolean rulesOutEveryRow() {
        return false;
    }

    @Override
    public OperatorFactory join(
            OperatorFactory probe, List<DataType> probeTypes, PhysicalPlan source, @Nullable Expression residual) {
        Reservation keyMemory = run.reserve(owner);
        restrict(probe, keyMemory);
        JoinShape shape = new JoinShape(kind, probeTypes, types, keys, residual, owner);
        Steps steps = new Steps(run);
        steps.onClose(probe::close);
        steps.onClose(keyMemory::close);
        steps.onClose(this::close);
        boolean keepOrder = isSorted(source) && kind != JoinKind.RIGHT_SEMI && kind != JoinKind.RIGHT_ANTI;
        OperatorFactory rows = steps.serve(() -> {
            try (keyMemory) {
                return keepOrder ? inOrder(shape, probe) : new PartitionedJoin(shape, steps, run).start(probe, parts);
            }
        });
        return new OperatorFactory() {
            @Override
            public int morselCount() {
                return rows.morselCount();
            }

            @Override
            public Operator newOperator() {
                return rows.newOperator();
            }

            @Override
            public boolean restrict(int channel, KeySet values) {
                return !kind.returnsBuildRows() && channel < probeTypes.size() && probe.restrict(channel, values);
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    @Override
    public void close() {
        parts.close();
    }

    private static boolean isSorted(PhysicalPlan plan) {
        if (plan instanceof SortExec || plan instanceof TopNExec) {
            return true;
        }
        if (plan instanceof AggregateExec || plan.inputs().isEmpty()) {
            return false;
        }
        return plan instanceof UnionAllExec
                ? plan.inputs().stream().anyMatch(SpilledBuild::isSorted)
                : isSorted(plan.inputs().get(0));
    }

    private OperatorFactory inOrder(JoinShape shape, OperatorFactory probe) {
        AtomicLong counted = new AtomicLong();
        OperatorFactory numbered = new MappingFactory(
                new ReaderFactory(run.stream(probe)),
                () -> batch -> JoinShape.numbered(batch, counted.getAndAdd(batch.rowCount())),
                channel -> -1);
        JoinShape wider = shape.withRowNumbers(kind);
        Steps steps = new Steps(run);
        OperatorFactory joined = steps.serve(() -> new PartitionedJoin(wider, steps, run).start(numbered, parts));
        List<SortKey> byNumber = List.of(new SortKey(shape.probeTypes().size(), false, false));
        return new MappingFactory(
                Sort.of(joined, wider.outputTypes(), byNumber, run), () -> shape::withoutNumbers, channel -> -1);
    }

    /** Passes the values of one compact integer key down, so that what cannot match is never written to disk. */
    private void restrict(OperatorFactory probe, Reservation memory) {
        for (JoinKey key : keys) {
            if (kind.ignoresUnmatchedProbeRows()
                    && !key.nullsMatch()
                    && types.get(key.buildChannel()).layout() == Layout.LONG) {
                KeySet values = keySet(key.buildChannel(), memory);
                if (values != null) {
                    probe.restrict(key.probeChannel(), values);
                    return;
                }
            }
        }
    }

    private @Nullable KeySet keySet(int channel, Reservation memory) {
        LongSummaryStatistics range = new LongSummaryStatistics();
        forEachKey(channel, range);
        if (range.getCount() == 0 || !KeySet.isWithin(range.getMin(), range.getMax(), KeySet.MAX_SPAN)) {
            return null;
        }
        long bytes = KeySet.bytesFor(range.getMin(), range.getMax());
        if (bytes > memory.room() / KEY_SET_SHARE || !memory.tryGrow(bytes)) {
            return null;
        }
        long origin = KeySet.originOf(range.getMin());
        long[] words = new long[KeySet.wordsFor(range.getMin(), range.getMax())];
        forEachKey(channel, value -> Bitmaps.set(words, (int) (value - origin)));
        return new KeySet(origin, words);
    }

    private void forEachKey(int channel, LongConsumer action) {
        for (RowStore part : parts.keyed()) {
            part.forEach(0, part.rowCount(), batch -> {
                run.checkCancelled();
                LongVector values = (LongVector) batch.flatColumn(channel);
                for (int row = 0; row < values.size(); row++) {
                    if (!values.isNull(row)) {
                        action.accept(values.values()[row]);
                    }
                }
            });
        }
    }
}
