package dev.asterism.executor.run;

import dev.asterism.executor.join.HashJoin;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.scan.TableScan;
import dev.asterism.executor.stream.Filter;
import dev.asterism.executor.stream.LimitReader;
import dev.asterism.executor.stream.Projection;
import dev.asterism.executor.stream.UnionAll;
import dev.asterism.executor.stream.ValuesReader;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/** Maps each kind of plan node to its operator factory. */
final class PlanOpener {
    private static final Map<Class<?>, BiFunction<PhysicalPlan, PlanRun, OperatorFactory>> OPENERS = Map.ofEntries(
            opener(
                    ScanExec.class,
                    (plan, run) -> TableScan.open(plan, run.bindings().snapshot(), run)),
            opener(ExternalScanExec.class, (plan, run) -> new ReaderFactory(run.openSource(plan.source()))),
            opener(ValuesExec.class, ValuesReader::open),
            opener(FilterExec.class, (plan, run) -> Filter.open(plan.condition(), run.open(plan.input()), run)),
            opener(ProjectExec.class, Projection::open),
            opener(LimitExec.class, LimitReader::open),
            opener(UnionAllExec.class, UnionAll::open),
            opener(HashJoinExec.class, HashJoin::open));

    private PlanOpener() {}

    static OperatorFactory open(PhysicalPlan plan, PlanRun run) {
        return Objects.requireNonNull(
                        OPENERS.get(plan.getClass()), plan.getClass().getName())
                .apply(plan, run);
    }

    private static <P extends PhysicalPlan>
            Map.Entry<Class<?>, BiFunction<PhysicalPlan, PlanRun, OperatorFactory>> opener(
                    Class<P> kind, BiFunction<P, PlanRun, OperatorFactory> open) {
        return Map.entry(kind, (plan, run) -> open.apply(kind.cast(plan), run));
    }
}
