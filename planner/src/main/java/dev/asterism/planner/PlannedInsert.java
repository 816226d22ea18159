package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;

/**
 * The rows of an {@code INSERT}, with values bound as for a {@link PlannedQuery}.
 *
 * @param rows gives every column of the table, in order and in its exact type, with defaults filled in
 */
public record PlannedInsert(TableDefinition table, PhysicalPlan rows, List<DataType> parameterTypes) {}
