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
                SeriesExec,
                SharedExec,
                SortExec,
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
}
