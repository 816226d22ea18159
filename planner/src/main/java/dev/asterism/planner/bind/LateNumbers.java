package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.SequenceFunctions;
import dev.asterism.planner.logical.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** The outputs of a sorted query that take numbers from a sequence. As in PostgreSQL, they do so after the sort and the limit. */
final class LateNumbers {
    private final List<Expression> early;
    private final Map<Integer, Expression> late = new TreeMap<>();

    /** Of some fields, takes those that may wait and that read nothing of their row. */
    LateNumbers(List<Expression> fields, IntPredicate mayWait) {
        early = new ArrayList<>(fields);
        for (int position = 0; position < fields.size(); position++) {
            Expression field = fields.get(position);
            if (mayWait.test(position) && SequenceFunctions.draws(field) && !readsRow(field)) {
                late.put(position, field);
                early.set(position, new Expression.Literal(null, field.type()));
            }
        }
    }

    /** The fields, with NULLs in the places of those that wait. */
    List<Expression> early() {
        return early;
    }

    Projection addTo(Projection sorted, PlanBuilder plans) {
        if (late.isEmpty()) {
            return sorted;
        }
        Projection numbers = plans.project(sorted.plan(), List.copyOf(late.values()));
        List<Expression> fields = new ArrayList<>(sorted.fields());
        int next = 0;
        for (int position : late.keySet()) {
            fields.set(position, numbers.fields().get(next++));
        }
        return new Projection(numbers.plan(), fields);
    }

    private static boolean readsRow(Expression value) {
        return value instanceof Expression.Column
                || (value instanceof Expression.Call call && References.isDeferred(call))
                || value.operands().stream().anyMatch(LateNumbers::readsRow);
    }
}
