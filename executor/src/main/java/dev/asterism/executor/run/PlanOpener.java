package dev.asterism.executor.run;

import dev.asterism.executor.aggregate.HashAggregation;
import dev.asterism.executor.join.HashJoin;
import dev.asterism.executor.lookup.ConstantLookup;
import dev.asterism.executor.lookup.LookupJoin;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SeriesExec;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.reuse.Recursion;
import dev.asterism.executor.reuse.SharedRows;
import dev.asterism.executor.series.Series;
import dev.asterism.executor.sort.Sort;
import dev.asterism.executor.sort.TopN;
import dev.asterism.executor.star.StarJoin;
import dev.asterism.executor.stream.Filter;
import dev.asterism.executor.stream.LimitReader;
import dev.asterism.executor.stream.Projection;
import dev.asterism.executor.stream.UnionAll;
import dev.asterism.executor.stream.ValuesReader;
import dev.asterism.executor.window.Window;
import dev.asterism.executor.write.TableWriter;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/** Maps each kind of plan node to its operator factory. */
final class PlanOpener {
    private static final Map<Class<?>, BiFunction<PhysicalPlan, PlanRun, OperatorFactory>> OPENERS = Map.ofEntries(
            opener(ScanExec.class, (plan, run) -> run.openScan(plan)),
            opener(ExternalScanExec.class, (plan, run) -> new ReaderFactory(run.openSource(plan))),
            opener(ValuesExec.class, ValuesReader::open),
            opener(
                    WriteExec.class,
                    (plan, run) -> TableWriter.open(
                            plan, run, Objects.requireNonNull(run.bindings().transaction()))),
            opener(FilterExec.class, (plan, run) -> Filter.open(plan.condition(), run.open(plan.input()), run)),
            opener(ProjectExec.class, Projection::open),
            opener(LimitExec.class, LimitReader::open),
            opener(UnionAllExec.class, UnionAll::open),
            opener(AggregateExec.class, HashAggregation::open),
            opener(SortExec.class, Sort::open),
            opener(TopNExec.class, TopN::open),
            opener(WindowExec.class, Window::open),
            opener(SeriesExec.class, Series::open),
            opener(SharedExec.class, SharedRows::open),
            opener(RecursiveExec.class, Recursion::open),
            opener(WorkTableExec.class, Recursion::openWorkTable),
            opener(ParameterizedLookupExec.class, (plan, run) -> ConstantLookup.open(plan, run.lookups(), run)),
            opener(LookupJoinExec.class, (plan, run) -> LookupJoin.open(plan, run.lookups(), run)),
            opener(StarJoinExec.class, StarJoin::open),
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
