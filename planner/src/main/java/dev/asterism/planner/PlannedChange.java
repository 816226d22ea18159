package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code UPDATE}, a {@code DELETE} or a {@code MERGE} does, as one query. Values are bound as for a {@link
 * PlannedQuery}. A statement with a join may give a row id more than once.
 *
 * @param rows gives the {@code INTEGER} code of a {@link WriteExec.Action}; the {@code BIGINT} id of the row, NULL for an
 *     insert; then, except for {@code DELETE}, the new row in the table's order and types
 */
public record PlannedChange(
        TableDefinition table,
        PhysicalPlan rows,
        @Nullable Returning returning,
        List<DataType> parameterTypes,
        Map<WriteExec.Stage, PhysicalPlan> policies,
        PlanSummary summary) {}
