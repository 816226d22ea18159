package dev.asterism.engine.execution;

import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.PlanSummary;
import dev.asterism.storage.type.DataType;
import java.util.List;

/**
 * A statement that changes rows, ready to run.
 *
 * @param columns those of {@code RETURNING}, if any
 */
public record WritePlan(
        WriteExec write, List<OutputColumn> columns, List<DataType> parameterTypes, PlanSummary summary) {}
