package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.executor.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What {@link PlanNode#rebuild} puts in the place of the expressions a node reads and the columns it defines. */
public record Substitution(UnaryOperator<Expression> reads, UnaryOperator<Column> definitions) {
    static final Substitution NONE = reading(UnaryOperator.identity());

    public static Substitution reading(UnaryOperator<Expression> reads) {
        return new Substitution(reads, UnaryOperator.identity());
    }

    /** Reads one of these values in the place of each column, whose channel is the value's position. */
    public static Substitution byPosition(List<Expression> values) {
        return reading(expression -> Expressions.replaceColumns(expression, column -> values.get(column.channel())));
    }

    public Expression read(Expression expression) {
        return reads.apply(expression);
    }

    public List<Expression> read(List<Expression> expressions) {
        if (expressions.isEmpty() || reads.equals(NONE.reads)) {
            return expressions;
        }
        List<Expression> replaced = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            replaced.add(reads.apply(expression));
        }
        return replaced;
    }

    List<JoinCondition.Key> readKeys(List<JoinCondition.Key> keys) {
        return keys.stream()
                .map(key -> new JoinCondition.Key(read(key.left()), read(key.right()), key.nullsMatch()))
                .toList();
    }

    public AggregateCall read(AggregateCall call) {
        return new AggregateCall(
                call.function(),
                read(call.arguments()),
                call.distinct(),
                readOptional(call.filter()),
                readOrder(call.order()),
                call.type());
    }

    public SetCall read(SetCall call) {
        return new SetCall(call.function(), read(call.arguments()), call.columns(), call.concealedIn());
    }

    public WindowCall read(WindowCall call) {
        return new WindowCall(
                read(call.call()),
                call.ignoreNulls(),
                call.unit(),
                read(call.start()),
                read(call.end()),
                call.exclusion());
    }

    private WindowCall.Bound read(WindowCall.Bound bound) {
        return new WindowCall.Bound(bound.kind(), readOptional(bound.offset()));
    }

    @Nullable
    Expression readOptional(@Nullable Expression expression) {
        return expression == null ? null : read(expression);
    }

    public List<Ordering> readOrder(List<Ordering> order) {
        return order.stream()
                .map(key -> new Ordering(read(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    }

    Column define(Column column) {
        return definitions.apply(column);
    }

    List<Column> define(List<Column> columns) {
        return columns.stream().map(definitions).toList();
    }

    <T> List<Definition<T>> define(List<Definition<T>> defined, UnaryOperator<T> value) {
        return defined.stream()
                .map(each -> new Definition<>(define(each.column()), value.apply(each.value())))
                .toList();
    }
}
