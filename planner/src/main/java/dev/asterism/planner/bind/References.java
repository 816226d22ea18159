package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.planner.logical.Projection;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of a clause refer to while they are being bound. A field of {@code FROM} is a column with a
 * negative channel, whatever computes it, so that typing and grouping cannot look into a view or a derived table. A
 * subquery, a window function or a set-returning one is a call of a numbered function. {@link ClauseInput} and {@link
 * SetCalls} then replace them.
 */
final class References {
    /** No name in the catalog starts like this. */
    private static final String DEFERRED = "deferred ";

    private final List<Expression> values = new ArrayList<>();
    private final BitSet notNull = new BitSet();
    private final Positions<Deferred> deferred = new Positions<>();

    /** A part of an expression that takes a node of its own. */
    sealed interface Deferred {}

    sealed interface Subquery extends Deferred {
        Projection rows();
    }

    /** A field of a subquery's one row. */
    record Scalar(Projection rows, int field) implements Subquery {
        Scalar(Projection rows) {
            this(rows, 0);
        }
    }

    record Exists(Projection rows) implements Subquery {}

    /** Whether the operands have a relation to some row, as {@code IN} and {@code SOME} ask. */
    record Some(Relation relation, Projection rows) implements Subquery {
        /** Whether a single value is compared by order, so that the largest or smallest row decides. */
        boolean comparesOrder() {
            return relation != Relation.EQUAL
                    && relation != Relation.NOT_EQUAL
                    && rows.fields().size() == 1;
        }
    }

    /** A call with {@code OVER}. Each column in it stands for the operand at that position. */
    record Windowed(WindowCall call, List<Expression> partition, List<AggregateCall.Ordering> order)
            implements Deferred {}

    /** One column of a set-returning call, whose arguments are the operands. */
    record SetColumn(String function, List<DataType> columns, int position) implements Deferred {}

    /** A new reference to an expression over the columns of a plan. */
    Column to(Expression value, boolean nullable) {
        notNull.set(values.size(), !nullable);
        values.add(value);
        return new Column(-values.size(), value.type());
    }

    Expression value(Column reference) {
        return values.get(-1 - reference.channel());
    }

    List<Expression> values(List<Column> references) {
        return references.stream().map(this::value).toList();
    }

    Expression defer(Deferred what, List<Expression> operands, DataType type) {
        return new Call(DEFERRED + deferred.place(what), operands, type);
    }

    static boolean isDeferred(Call call) {
        return call.function().startsWith(DEFERRED);
    }

    /** What an expression stands for; null for an ordinary one. */
    @Nullable
    Deferred deferred(Expression expression) {
        return (expression instanceof Call call && isDeferred(call))
                ? deferred.get(Integer.parseInt(call.function().substring(DEFERRED.length())))
                : null;
    }

    boolean hasSubquery(Expression expression) {
        return has(expression, Subquery.class);
    }

    boolean has(Expression expression, Class<? extends Deferred> kind) {
        if (kind.isInstance(deferred(expression))) {
            return true;
        }
        for (Expression operand : deferred.isEmpty() ? List.<Expression>of() : expression.operands()) {
            if (has(operand, kind)) {
                return true;
            }
        }
        return false;
    }

    /** What clients are told of a result's column. Every function may give NULL. */
    boolean isNullable(Expression expression) {
        if (expression instanceof Column reference) {
            return !notNull.get(-1 - reference.channel());
        }
        if (expression instanceof Literal literal) {
            return literal.value() == null;
        }
        Deferred what = deferred(expression);
        return !(what instanceof Exists
                || (what instanceof Windowed window
                        && window.call().call().function().equals("count")));
    }
}
