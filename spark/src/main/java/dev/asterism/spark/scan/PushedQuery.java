package dev.asterism.spark.scan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.BoundStarQuery;
import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.pushdown.PartialAggregation;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.star.TaskTables;
import dev.asterism.storage.share.SharedState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that Spark has pushed into one scan. Spark shares the work of scans whose queries are equal.
 *
 * @param outputs the values that Spark gets, unless there is an aggregation
 * @param limit the most rows that any one task need give
 */
record PushedQuery(
        CatalogOptions options,
        SharedState state,
        FlatRow row,
        List<Expression> conditions,
        List<Expression> outputs,
        @Nullable PartialAggregation aggregation,
        OptionalLong limit) {

    PushedQuery withConditions(List<Expression> more) {
        List<Expression> all = Stream.concat(conditions.stream(), more.stream()).toList();
        return new PushedQuery(options, state, row, all, outputs, aggregation, limit);
    }

    PhysicalPlan plan() {
        BoundStarQuery query = new BoundStarQuery(TaskTables.roles(row, state), conditions);
        return aggregation == null ? query.select(outputs, limit) : query.aggregate(aggregation.aggregation());
    }

    List<DataType> types() {
        return aggregation == null ? Expressions.types(outputs) : aggregation.types();
    }

    int keyCount() {
        return aggregation == null ? 0 : aggregation.aggregation().keys().size();
    }

    List<Part> factParts() {
        return ExtentPruning.survivors(row, state, conditions);
    }
}
