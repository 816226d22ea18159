package dev.asterism.executor.lookup;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.profile.NodeProfile;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** Runs a {@link LookupJoinExec}. Each thread opens the lookup side once, and passes all its batches through it. */
public final class LookupJoin implements OperatorFactory {
    private final LookupJoinExec plan;
    private final OperatorFactory input;
    private final LookupContext context;
    private final Run run;
    private final Reservation memory;
    private final Queue<LookupSource> sources = new ConcurrentLinkedQueue<>();

    private LookupJoin(LookupJoinExec plan, OperatorFactory input, LookupContext context, Run run) {
        this.plan = plan;
        this.input = input;
        this.context = context;
        this.run = run;
        memory = run.reserve("lookup join");
        count("plans");
    }

    public static OperatorFactory open(LookupJoinExec plan, LookupContext context, Run run) {
        OperatorFactory input = run.open(plan.input());
        LookupJoinExec.Limit limit = plan.limit();
        if (limit == null) {
            return new LookupJoin(plan, input, context, run);
        }
        ReadAhead rows = new ReadAhead(input, limit.inputRows(), run);
        // Half-read rows of another database hold a connection, for which the join's other side might wait in vain.
        boolean startsOver =
                !rows.isComplete() && readsAttached(plan.input(), Collections.newSetFromMap(new IdentityHashMap<>()));
        if (!rows.hasTooManyRows() && !startsOver) {
            return new LookupJoin(plan, rows, context, run);
        }
        NodeProfile profile = context.profile(plan);
        if (profile != null) {
            profile.note("switched to a hash join after " + rows.rowsRead() + " rows");
        }
        if (startsOver) {
            rows.close();
            return run.open(HashFallback.of(plan, plan.input(), rows.likelyRows(), limit.tableRows()));
        }
        PhysicalPlan opened = HashFallback.select(
                plan.input(),
                IntStream.range(0, plan.merge().inputTypes().size()).boxed().toList());
        context.supply(opened, rows);
        OperatorFactory join = run.open(HashFallback.of(plan, opened, rows.likelyRows(), limit.tableRows()));
        return new OperatorFactory() {
            @Override
            public int morselCount() {
                return join.morselCount();
            }

            @Override
            public Operator newOperator() {
                return join.newOperator();
            }

            @Override
            public void close() {
                join.close();
                // A join to no rows never opens its other side.
                rows.close();
            }
        };
    }

    private static boolean readsAttached(PhysicalPlan node, Set<PhysicalPlan> seen) {
        PhysicalPlan rows = node instanceof ParameterizedLookupExec lookup ? lookup.table() : node;
        return rows instanceof ExternalScanExec scan
                ? scan.attached() != null
                : seen.add(rows) && rows.inputs().stream().anyMatch(input -> readsAttached(input, seen));
    }

    @Override
    public int morselCount() {
        return input.morselCount();
    }

    @Override
    public Operator newOperator() {
        LookupMergeExec merge = plan.merge();
        ParameterizedLookupExec lookup = merge.lookup();
        LookupSource source = lookup.table() instanceof ScanExec scan
                ? new IndexSource(
                        scan, Objects.requireNonNull(lookup.index()), context.data(scan.tableId()), run.batchRows())
                : context.openExternal((ExternalScanExec) lookup.table(), lookup.keyChannels());
        sources.add(source);
        count("openings");
        KeyLookup keys = new KeyLookup(plan, source, memory, context.profile(lookup), run);
        return new LookupMerge(merge, input.newOperator(), keys, context.profile(merge), run);
    }

    private void count(String event) {
        NodeProfile profile = context.profile(plan.merge().lookup());
        if (profile != null) {
            profile.count(event, 1);
        }
    }

    @Override
    public void close() {
        for (LookupSource source = sources.poll(); source != null; source = sources.poll()) {
            source.close();
        }
        memory.close();
        input.close();
    }
}
