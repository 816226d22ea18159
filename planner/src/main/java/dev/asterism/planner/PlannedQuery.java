package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.storage.type.DataType;
import java.util.List;

/**
 * A query ready to run. Bind the caller's values, then the statement's lifted values.
 *
 * @param parameterTypes for each {@code ?}, the type given or else the one inferred
 */
public record PlannedQuery(
        PhysicalPlan plan,
        List<OutputColumn> columns,
        List<DataType> parameterTypes,
        PlanSummary summary,
        RollupChoice.Reliance rollups) {}
