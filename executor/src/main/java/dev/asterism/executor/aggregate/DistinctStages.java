package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.Aggregation;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits an aggregation whose calls are all {@code DISTINCT} over the same arguments into two: one that drops repeated
 * rows, and one that aggregates what is left. The first is partitioned by the arguments too, so it runs in parallel
 * however few the groups are.
 */
final class DistinctStages {
    private DistinctStages() {}

    /** The aggregations to run, each over the output of the one before. */
    static List<Aggregation> of(Aggregation aggregation) {
        if (aggregation.calls().isEmpty() || !aggregation.groupingSets().isEmpty()) {
            return List.of(aggregation);
        }
        List<Expression> arguments = aggregation.calls().get(0).arguments();
        boolean alike = aggregation.calls().stream()
                .allMatch(call -> call.distinct()
                        && call.filter() == null
                        && call.order().isEmpty()
                        && !AggregateFunction.sortsDistinctValues(call)
                        && call.arguments().equals(arguments));
        if (!alike || arguments.stream().anyMatch(Evaluators::isVolatile)) {
            return List.of(aggregation);
        }
        if (aggregation.calls().stream()
                .allMatch(call -> AggregateFunction.of(call).countsDistinctIntegers())) {
            return List.of(aggregation);
        }
        List<Expression> keys = new ArrayList<>(aggregation.keys());
        keys.addAll(arguments);
        List<Expression> columns = columnsOf(keys);
        int keyCount = aggregation.keys().size();
        List<Expression> values = columns.subList(keyCount, columns.size());
        List<AggregateCall> calls = aggregation.calls().stream()
                .map(call -> new AggregateCall(call.function(), values, false, null, List.of(), call.type()))
                .toList();
        return List.of(
                new Aggregation(keys, List.of(), List.of()),
                new Aggregation(columns.subList(0, keyCount), List.of(), calls));
    }

    private static List<Expression> columnsOf(List<Expression> keys) {
        List<Expression> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(new Expression.Column(columns.size(), key.type())));
        return columns;
    }
}
