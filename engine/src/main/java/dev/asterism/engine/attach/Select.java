package dev.asterism.engine.attach;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.AsterismException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the statements for one read of a table. They hold only quoted names; every value is a parameter. */
final class Select {
    private static final String NEVER = "1 = 0";

    private final TableName table;
    private final Dialect dialect;
    private final List<String> columns;
    private final EvaluationContext context;
    private final List<Object> values = new ArrayList<>();
    private final @Nullable String filter;

    record Query(String sql, List<Object> values) {}

    Select(AttachedRead read, TableName table, Dialect dialect, EvaluationContext context) {
        this.table = table;
        this.dialect = dialect;
        this.columns = read.columns().stream()
                .map(column -> table.quoted(column.name()))
                .toList();
        this.context = context;
        this.filter = read.filter() == null ? null : condition(read.filter());
    }

    Query all() {
        return new Query(head() + (filter == null ? "" : " WHERE " + filter), values);
    }

    /** For the rows whose given channels equal one of the keys. */
    Query matching(List<Integer> channels, Collection<List<Object>> keys) {
        List<String> names = channels.stream().map(columns::get).toList();
        String test;
        if (names.size() == 1) {
            test = names.get(0) + " IN (" + repeated("?", ", ", keys.size()) + ")";
        } else if (dialect == Dialect.OTHER) {
            test = "(" + repeated("(" + String.join(" = ? AND ", names) + " = ?)", " OR ", keys.size()) + ")";
        } else {
            String row = "(" + repeated("?", ", ", names.size()) + ")";
            test = "(" + String.join(", ", names) + ") IN (" + repeated(row, ", ", keys.size()) + ")";
        }
        List<Object> all = new ArrayList<>();
        keys.forEach(all::addAll);
        all.addAll(values);
        return new Query(head() + " WHERE " + test + (filter == null ? "" : " AND " + filter), all);
    }

    private String head() {
        return "SELECT " + (columns.isEmpty() ? "1" : String.join(", ", columns)) + " FROM " + table.sql();
    }

    private static String repeated(String item, String separator, int count) {
        return String.join(separator, Collections.nCopies(count, item));
    }

    /** Null for a condition whose values cannot be sent. Leaving it out only lets more rows through. */
    private @Nullable String condition(Expression condition) {
        int before = values.size();
        String sql = condition instanceof And || condition instanceof Or
                ? connective(condition)
                : test(condition instanceof Not not ? not.operand() : condition, condition instanceof Not);
        if (sql == null || values.size() > dialect.filterValues()) {
            values.subList(before, values.size()).clear();
            return null;
        }
        return sql;
    }

    private @Nullable String connective(Expression condition) {
        List<String> parts = new ArrayList<>();
        for (Expression operand : condition.operands()) {
            String part = condition(operand);
            if (part != null) {
                parts.add(part);
            } else if (condition instanceof Or) {
                return null;
            }
        }
        return parts.isEmpty() ? null : "(" + String.join(condition instanceof Or ? " OR " : " AND ", parts) + ")";
    }

    private @Nullable String test(Expression test, boolean negated) {
        String not = negated ? "NOT " : "";
        if (test instanceof IsNull isNull) {
            return name(isNull.operand()) + " IS " + not + "NULL";
        } else if (test instanceof In in) {
            int count = addValues(
                    in.candidates(), value -> JdbcValues.fits(value, in.value().type()));
            if (count <= 0) {
                return count < 0 || negated ? null : NEVER;
            }
            return name(in.value()) + " " + not + "IN (" + repeated("?", ", ", count) + ")";
        } else if (test instanceof Comparison comparison) {
            String start = not + "(" + name(comparison.left()) + " "
                    + comparison.relation().symbol() + " ";
            if (comparison.right() instanceof Column) {
                return start + name(comparison.right()) + ")";
            }
            boolean equality = comparison.relation() == Relation.EQUAL;
            int count = addValues(
                    List.of(comparison.right()),
                    value -> !equality
                            || JdbcValues.fits(value, comparison.left().type()));
            return count > 0 ? start + "?)" : count < 0 || negated ? null : NEVER;
        }
        return not + name(test);
    }

    /** Adds the constants that are not NULL and may match a row, and tells how many those are; -1 if one cannot be sent. */
    private int addValues(List<Expression> constants, Predicate<Object> mayMatch) {
        int before = values.size();
        for (Expression constant : constants) {
            Object value;
            try {
                value = Evaluators.constant(constant, context);
            } catch (AsterismException raisedHereIfARowNeedsIt) {
                return -1;
            }
            if (value != null && mayMatch.test(value)) {
                if (!JdbcValues.canSend(value, dialect)) {
                    return -1;
                }
                values.add(value);
            }
        }
        return values.size() - before;
    }

    private String name(Expression column) {
        return columns.get(((Column) column).channel());
    }
}
