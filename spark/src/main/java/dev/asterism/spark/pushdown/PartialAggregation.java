package dev.asterism.spark.pushdown;

import dev.asterism.executor.plan.Aggregation;
import dev.asterism.storage.type.DataType;
import java.util.List;

/**
 * The groups that each task makes of its rows, for Spark to combine.
 *
 * @param types of the columns that Spark gets. Where one is narrower than the aggregate's own, a sum is sent in pieces.
 */
public record PartialAggregation(Aggregation aggregation, List<DataType> types) {}
