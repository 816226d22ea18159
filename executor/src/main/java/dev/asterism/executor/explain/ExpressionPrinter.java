package dev.asterism.executor.explain;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.TypeKind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes expressions much as SQL does, with a name for each input channel. */
public final class ExpressionPrinter {
    private static final int MOST_CANDIDATES_SHOWN = 10;

    private final List<String> names;

    public ExpressionPrinter(List<String> names) {
        this.names = names;
    }

    public String print(Expression expression) {
        if (expression instanceof Column column) {
            return names.get(column.channel());
        } else if (expression instanceof Literal literal) {
            return literal(literal);
        } else if (expression instanceof Parameter parameter) {
            return "?" + (parameter.index() + 1);
        } else if (expression instanceof Call call) {
            return isOperator(call)
                    ? infix(call, call.function())
                    : call.function() + "(" + list(call.operands()) + ")";
        } else if (expression instanceof Cast cast) {
            return "CAST(" + print(cast.operand()) + " AS " + cast.type() + ")";
        } else if (expression instanceof Comparison comparison) {
            return infix(comparison, comparison.relation().symbol());
        } else if (expression instanceof In in) {
            return operand(in.value(), in) + " IN (" + candidates(in.candidates()) + ")";
        } else if (expression instanceof And) {
            return infix(expression, "AND");
        } else if (expression instanceof Or) {
            return infix(expression, "OR");
        } else if (expression instanceof Not not) {
            return not.operand() instanceof IsNull test
                    ? operand(test.operand(), test) + " IS NOT NULL"
                    : "NOT " + operand(not.operand(), not);
        } else if (expression instanceof IsNull test) {
            return operand(test.operand(), test) + " IS NULL";
        } else if (expression instanceof Case) {
            return branches(expression.operands());
        }
        return "COALESCE(" + list(expression.operands()) + ")";
    }

    List<String> each(List<Expression> expressions) {
        return expressions.stream().map(this::print).toList();
    }

    String list(List<Expression> expressions) {
        return String.join(", ", each(expressions));
    }

    public String print(AggregateCall call) {
        String arguments = call.arguments().isEmpty() && call.function().equals("count") ? "*" : list(call.arguments());
        String order = call.order().stream()
                .map(key -> print(key.value()) + direction(key.descending(), key.nullsFirst()))
                .collect(Collectors.joining(", "));
        Expression filter = call.filter();
        return call.function() + "(" + (call.distinct() ? "DISTINCT " : "") + arguments
                + (order.isEmpty() ? "" : " ORDER BY " + order) + ")"
                + (filter == null ? "" : " FILTER (" + print(filter) + ")");
    }

    String print(WindowCall call) {
        return print(call.call()) + (call.ignoreNulls() ? " IGNORE NULLS " : " ") + call.unit() + " "
                + bound(call.start()) + " TO "
                + bound(call.end())
                + (call.exclusion() == WindowCall.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(call.exclusion()));
    }

    List<String> order(List<SortKey> keys) {
        return keys.stream()
                .map(key -> names.get(key.channel()) + direction(key.descending(), key.nullsFirst()))
                .toList();
    }

    /** The text of an expression where it stands for a column of a later node. */
    public String name(Expression expression) {
        return isInfix(expression) ? "(" + print(expression) + ")" : print(expression);
    }

    private String bound(WindowCall.Bound bound) {
        Expression offset = bound.offset();
        return (offset == null ? "" : print(offset) + " ") + words(bound.kind());
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    private static String direction(boolean descending, boolean nullsFirst) {
        String nulls = nullsFirst ? " NULLS FIRST" : " NULLS LAST";
        return (descending ? " DESC" : "") + (nullsFirst == descending ? "" : nulls);
    }

    private String candidates(List<Expression> candidates) {
        int hidden = candidates.size() - MOST_CANDIDATES_SHOWN;
        return hidden <= 0
                ? list(candidates)
                : list(candidates.subList(0, MOST_CANDIDATES_SHOWN)) + " and " + hidden + " more";
    }

    private String branches(List<Expression> operands) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            text.append(" WHEN ").append(print(operands.get(i)));
            text.append(" THEN ").append(print(operands.get(i + 1)));
        }
        return text + " ELSE " + print(operands.get(operands.size() - 1)) + " END";
    }

    private String infix(Expression parent, String symbol) {
        return parent.operands().stream()
                .map(operand -> operand(operand, parent))
                .collect(Collectors.joining(" " + symbol + " "));
    }

    private String operand(Expression operand, Expression parent) {
        return !isConnective(operand) && isConnective(parent) ? print(operand) : name(operand);
    }

    private static boolean isConnective(Expression expression) {
        return expression instanceof And || expression instanceof Or;
    }

    private static boolean isInfix(Expression expression) {
        return expression instanceof Expression.Condition || (expression instanceof Call call && isOperator(call));
    }

    private static boolean isOperator(Call call) {
        return call.operands().size() == 2
                && !Character.isLetter(call.function().charAt(0));
    }

    private static String literal(Literal literal) {
        Object value = literal.value();
        if (value == null) {
            return "NULL";
        }
        String text = ValueFormatter.of(literal.type(), ZoneOffset.UTC).format(value);
        TypeKind kind = literal.type().kind();
        if (kind == TypeKind.BOOLEAN) {
            return value.toString().toUpperCase(Locale.ROOT);
        }
        return kind.isNumeric() ? text : "'" + text.replace("'", "''") + "'";
    }
}
