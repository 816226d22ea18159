package dev.asterism.spark.scan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.RowWindow;
import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.pushdown.PartialAggregation;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.star.StarPlanner;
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
        if (aggregation != null) {
            return StarPlanner.aggregate(row, conditions, aggregation.aggregation());
        }
        PhysicalPlan rows = StarPlanner.select(row, conditions, outputs);
        return limit.isEmpty()
                ? rows
                : new LimitExec(rows, new RowWindow(null, new Expression.Literal(limit.getAsLong(), DataType.BIGINT)));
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
