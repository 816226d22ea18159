package dev.asterism.engine.execution;

import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.OutputColumn;
import dev.asterism.storage.type.DataType;
import java.util.List;

/**
 * A statement that changes rows, ready to run.
 *
 * @param columns those of {@code RETURNING}, if any
 * @param rules the names of the optimizer's rules that fired
 */
public record WritePlan(
        WriteExec write, List<OutputColumn> columns, List<DataType> parameterTypes, List<String> rules) {}
