package dev.asterism.executor.expression;

import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.storage.type.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes expressions apart and rebuilds them. */
public final class Expressions {
    private Expressions() {}

    /** The operands of nested ANDs, in order; none for an absent condition. */
    public static List<Expression> conjuncts(@Nullable Expression condition) {
        if (condition instanceof And and) {
            return and.operands().stream()
                    .flatMap(operand -> conjuncts(operand).stream())
                    .toList();
        }
        return condition == null ? List.of() : List.of(condition);
    }

    /** The channels that an expression reads. */
    public static BitSet channels(Expression expression) {
        BitSet channels = new BitSet();
        if (expression instanceof Column column) {
            channels.set(column.channel());
        }
        expression.operands().forEach(operand -> channels.or(channels(operand)));
        return channels;
    }

    /** Puts another expression in the place of each column. */
    public static Expression replaceColumns(Expression expression, Function<Column, Expression> replacement) {
        if (expression instanceof Column column) {
            return replacement.apply(column);
        }
        return expression.withOperands(expression.operands().stream()
                .map(operand -> replaceColumns(operand, replacement))
                .toList());
    }

    public static List<DataType> types(List<? extends Expression> expressions) {
        return expressions.stream().map(Expression::type).toList();
    }
}
