package dev.asterism.executor.run;

import dev.asterism.executor.aggregate.BoundsAggregation;
import dev.asterism.executor.aggregate.HashAggregation;
import dev.asterism.executor.join.HashJoin;
import dev.asterism.executor.lookup.ConstantLookup;
import dev.asterism.executor.lookup.LookupJoin;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.reuse.Recursion;
import dev.asterism.executor.reuse.SharedRows;
import dev.asterism.executor.sort.Sort;
import dev.asterism.executor.sort.TopN;
import dev.asterism.executor.star.StarJoin;
import dev.asterism.executor.stream.Expansion;
import dev.asterism.executor.stream.Filter;
import dev.asterism.executor.stream.LimitReader;
import dev.asterism.executor.stream.Projection;
import dev.asterism.executor.stream.UnionAll;
import dev.asterism.executor.stream.ValuesReader;
import dev.asterism.executor.window.Window;
import dev.asterism.executor.write.StageRunner;
import dev.asterism.executor.write.TableWriter;
import java.util.Objects;

/** Maps each kind of plan node to its operator factory. */
final class PlanOpener implements PhysicalPlan.Visitor<OperatorFactory> {
    private final PlanRun run;

    private PlanOpener(PlanRun run) {
        this.run = run;
    }

    static OperatorFactory open(PhysicalPlan plan, PlanRun run) {
        return plan.accept(new PlanOpener(run));
    }

    @Override
    public OperatorFactory visit(AggregateExec plan) {
        return BoundsAggregation.suits(plan) ? BoundsAggregation.open(plan, run) : HashAggregation.open(plan, run);
    }

    @Override
    public OperatorFactory visit(ExternalScanExec plan) {
        return new ReaderFactory(run.openSource(plan));
    }

    @Override
    public OperatorFactory visit(FilterExec plan) {
        return Filter.open(plan.condition(), run.open(plan.input()), run);
    }

    @Override
    public OperatorFactory visit(HashJoinExec plan) {
        return HashJoin.open(plan, run);
    }

    @Override
    public OperatorFactory visit(LimitExec plan) {
        return LimitReader.open(plan, run);
    }

    @Override
    public OperatorFactory visit(LookupJoinExec plan) {
        return LookupJoin.open(plan, run.lookups(), run);
    }

    @Override
    public OperatorFactory visit(LookupMergeExec plan) {
        throw new IllegalArgumentException("a merge is run by its lookup join");
    }

    @Override
    public OperatorFactory visit(ParameterizedLookupExec plan) {
        return ConstantLookup.open(plan, run.lookups(), run);
    }

    @Override
    public OperatorFactory visit(ProjectExec plan) {
        return Projection.open(plan, run);
    }

    @Override
    public OperatorFactory visit(RecursiveExec plan) {
        return Recursion.open(plan, run);
    }

    @Override
    public OperatorFactory visit(ScanExec plan) {
        return run.openScan(plan);
    }

    @Override
    public OperatorFactory visit(ExpandExec plan) {
        return Expansion.open(plan, run);
    }

    @Override
    public OperatorFactory visit(SharedExec plan) {
        return SharedRows.open(plan, run);
    }

    @Override
    public OperatorFactory visit(SortExec plan) {
        return Sort.open(plan, run);
    }

    @Override
    public OperatorFactory visit(StagesExec plan) {
        return StageRunner.open(plan, run, run.bindings().transaction());
    }

    @Override
    public OperatorFactory visit(StarJoinExec plan) {
        return StarJoin.open(plan, run);
    }

    @Override
    public OperatorFactory visit(TopNExec plan) {
        return TopN.open(plan, run);
    }

    @Override
    public OperatorFactory visit(UnionAllExec plan) {
        return UnionAll.open(plan, run);
    }

    @Override
    public OperatorFactory visit(ValuesExec plan) {
        return ValuesReader.open(plan, run);
    }

    @Override
    public OperatorFactory visit(WindowExec plan) {
        return Window.open(plan, run);
    }

    @Override
    public OperatorFactory visit(WorkTableExec plan) {
        return Recursion.openWorkTable(plan, run);
    }

    @Override
    public OperatorFactory visit(WriteExec plan) {
        return TableWriter.open(plan, run, Objects.requireNonNull(run.bindings().transaction()));
    }
}
