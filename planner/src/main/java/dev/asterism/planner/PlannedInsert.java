package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an {@code INSERT}, with values bound as for a {@link PlannedQuery}.
 *
 * @param rows gives every column of the table, in order and in its exact type, with defaults filled in
 * @param returning over each row as it is stored, be it inserted or updated
 */
public record PlannedInsert(
        TableDefinition table,
        PhysicalPlan rows,
        WriteExec.@Nullable OnConflict onConflict,
        @Nullable Returning returning,
        List<DataType> parameterTypes,
        Map<WriteExec.Stage, PhysicalPlan> policies,
        PlanSummary summary) {}
