package dev.asterism.engine.attach;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the statements for one read of a table. They hold only quoted names; every value is a parameter. */
final class Select {
    private static final String NEVER = "1 = 0";

    private final AttachedRead read;
    private final TableName table;
    private final Dialect dialect;
    private final EvaluationContext context;

    /** These three have an entry for each channel. */
    private final List<String> names = new ArrayList<>();

    private final List<String> outputs = new ArrayList<>();
    private final List<String> parameters = new ArrayList<>();

    private final List<Object> values = new ArrayList<>();
    private final @Nullable String filter;

    /** @param hasFillers whether there is one more column, which is true in rows that are to be skipped */
    record Query(String sql, List<Object> values, boolean hasFillers) {
        static Query plain(List<String> outputs, String source, List<Object> values) {
            return new Query(
                    "SELECT " + (outputs.isEmpty() ? "1" : String.join(", ", outputs)) + " " + source, values, false);
        }
    }

    Select(AttachedRead read, Source.Table found, EvaluationContext context) {
        this.read = read;
        this.table = found.name();
        this.dialect = found.pool().dialect();
        this.context = context;
        Map<String, RemoteColumn> byName = new HashMap<>();
        found.columns().forEach(column -> byName.put(column.here().name(), column));
        for (AttachedRead.Column column : read.columns()) {
            // The other side reports a column that is gone.
            RemoteColumn remote = byName.getOrDefault(column.name(), new RemoteColumn(column));
            String name = table.quoted(column.name());
            names.add(name);
            outputs.add(remote.output().formatted(name));
            parameters.add(remote.parameter());
        }
        this.filter = read.filter() == null ? null : condition(read.filter());
    }

    Query all() {
        return query(filter == null ? "" : " WHERE " + filter, values);
    }

    /** For the rows whose given channels equal one of the keys, all of whose values can be sent. */
    Query matching(List<Integer> channels, Collection<List<Object>> keys) {
        String test;
        if (channels.size() == 1 || dialect.takesRowLists()) {
            test = row(channels, names) + " IN (" + repeated(row(channels, parameters), ", ", keys.size()) + ")";
        } else {
            List<String> equalities = channels.stream()
                    .map(channel -> names.get(channel) + " = " + parameters.get(channel))
                    .toList();
            test = "(" + repeated("(" + String.join(" AND ", equalities) + ")", " OR ", keys.size()) + ")";
        }
        List<Object> all = new ArrayList<>();
        keys.forEach(key -> key.forEach(value -> all.add(Objects.requireNonNull(dialect.parameter(value)))));
        all.addAll(values);
        return query(" WHERE " + test + (filter == null ? "" : " AND " + filter), all);
    }

    private Query query(String where, List<Object> all) {
        return dialect.query(read.columns(), outputs, "FROM " + table.sql() + where, all);
    }

    private static String row(List<Integer> channels, List<String> items) {
        String list = String.join(", ", channels.stream().map(items::get).toList());
        return channels.size() == 1 ? list : "(" + list + ")";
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

    private @Nullable String test(Expression written, boolean negated) {
        Expression test = Memberships.asList(written, context);
        if (test instanceof Literal || test instanceof Call) {
            // The array is empty, or has failed.
            return test instanceof Literal && !negated ? NEVER : null;
        }
        String not = negated ? "NOT " : "";
        if (test instanceof IsNull isNull) {
            return name(isNull.operand()) + " IS " + not + "NULL";
        } else if (test instanceof In in) {
            int count = addValues(
                    in.candidates(), value -> JdbcValues.fits(value, in.value().type()));
            if (count <= 0) {
                return count < 0 || negated ? null : NEVER;
            }
            return name(in.value()) + " " + not + "IN (" + repeated(parameter(in.value()), ", ", count) + ")";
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
            return count > 0 ? start + parameter(comparison.left()) + ")" : count < 0 || negated ? null : NEVER;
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
            if (value == null) {
                continue;
            }
            if (mayMatch.test(value)) {
                Object sent = isPortable(value, constant.type()) ? dialect.parameter(value) : null;
                if (sent == null) {
                    return -1;
                }
                values.add(sent);
            } else if (!dialect.enforcesTypes()) {
                // A row may have it all the same. Reading that row fails, which is better than not finding it.
                return -1;
            }
        }
        return values.size() - before;
    }

    /** Other databases would round a very long number, and most have no exact NaN or infinity. */
    private static boolean isPortable(Object value, DataType type) {
        return type.kind() != TypeKind.NUMERIC
                || (value instanceof BigDecimal number
                        && Math.max(number.precision() - number.scale(), 0) + Math.max(number.scale(), 0)
                                <= DataType.MAX_PRECISION);
    }

    private String name(Expression column) {
        return names.get(((Column) column).channel());
    }

    private String parameter(Expression column) {
        return parameters.get(((Column) column).channel());
    }
}
