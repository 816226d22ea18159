package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;

/** A node of a plan. Any number of runs may share it. */
public sealed interface PhysicalPlan extends Serializable
        permits AggregateExec,
                ExternalScanExec,
                FilterExec,
                HashJoinExec,
                LimitExec,
                LookupJoinExec,
                LookupMergeExec,
                ParameterizedLookupExec,
                ProjectExec,
                RecursiveExec,
                ScanExec,
                ExpandExec,
                SharedExec,
                SortExec,
                StagesExec,
                StarJoinExec,
                TopNExec,
                UnionAllExec,
                ValuesExec,
                WindowExec,
                WorkTableExec,
                WriteExec {

    /** The type of each output channel. */
    List<DataType> types();

    List<PhysicalPlan> inputs();

    <R> R accept(Visitor<R> visitor);

    /** A method for each kind of node. None has a default, so code that forgets a new kind does not compile. */
    interface Visitor<R> {
        R visit(AggregateExec plan);

        R visit(ExternalScanExec plan);

        R visit(FilterExec plan);

        R visit(HashJoinExec plan);

        R visit(LimitExec plan);

        R visit(LookupJoinExec plan);

        R visit(LookupMergeExec plan);

        R visit(ParameterizedLookupExec plan);

        R visit(ProjectExec plan);

        R visit(RecursiveExec plan);

        R visit(ScanExec plan);

        R visit(ExpandExec plan);

        R visit(SharedExec plan);

        R visit(SortExec plan);

        R visit(StagesExec plan);

        R visit(StarJoinExec plan);

        R visit(TopNExec plan);

        R visit(UnionAllExec plan);

        R visit(ValuesExec plan);

        R visit(WindowExec plan);

        R visit(WorkTableExec plan);

        R visit(WriteExec plan);
    }
}
