package dev.asterism.planner.lookup;

import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The values that some conditions allow for the leading columns of an index.
 *
 * @param values at least one row, all of one length
 * @param settled the conditions that every row with one of these prefixes satisfies
 */
record Prefixes(List<List<Expression>> values, List<Expression> settled) {
    /** Lists on several columns multiply. Past this many keys, the later columns are left to the filter. */
    private static final int MOST_COMBINATIONS = 10_000;

    static Prefixes of(List<Column> columns, List<Expression> conditions) {
        Prefixes best = ofEqualities(columns, conditions);
        for (Expression condition : conditions) {
            if (condition instanceof Or && best.length() < columns.size()) {
                Prefixes alternatives = ofAlternatives(columns, condition.operands(), best.settled());
                best = alternatives.length() > best.length() ? alternatives : best;
            }
        }
        return best;
    }

    int length() {
        return values.get(0).size();
    }

    /** Whether the executor can bring a constant to a column's type, and so search for it. */
    static boolean isSearchable(Column column, Expression constant) {
        TypeKind own = column.type().kind();
        TypeKind other = constant.type().kind();
        return Terms.isConstant(constant)
                && (own == other
                        || other == TypeKind.NULL
                        || (own.isExactAtAnyScale() && other.isExactAtAnyScale())
                        || (own.isText() && other.isText())
                        || (own.isFloating() && other.isFloating()));
    }

    /** The constants of which a condition has a column equal one, or an array of them; none if it says something else. */
    static List<Expression> candidates(Column column, Expression condition) {
        List<Expression> operands = condition.operands();
        if (Memberships.isOfConstant(condition) && operands.get(0).equals(column)) {
            Expression element =
                    new Literal(null, ArrayType.elementOf(operands.get(1).type()));
            return isSearchable(column, element) ? operands.subList(1, 2) : List.of();
        }
        boolean equates = condition instanceof In
                || (condition instanceof Comparison comparison && comparison.relation() == Relation.EQUAL);
        if (!equates || !operands.get(0).equals(column)) {
            return List.of();
        }
        List<Expression> constants = operands.subList(1, operands.size());
        return constants.stream().allMatch(constant -> isSearchable(column, constant)) ? constants : List.of();
    }

    private static Prefixes ofEqualities(List<Column> columns, List<Expression> conditions) {
        List<List<Expression>> values = List.of(List.of());
        List<Expression> settled = new ArrayList<>();
        for (Column column : columns) {
            Expression narrowest = conditions.stream()
                    .filter(condition -> !candidates(column, condition).isEmpty())
                    .min(Comparator.comparingInt(
                            condition -> condition.operands().size()))
                    .orElse(null);
            List<Expression> next = narrowest == null ? List.of() : candidates(column, narrowest);
            if (narrowest == null
                    || (values.size() > 1
                            && next.size() > 1
                            && (long) values.size() * next.size() > MOST_COMBINATIONS)) {
                break;
            }
            values = values.stream()
                    .flatMap(prefix -> next.stream().map(value -> Columns.concat(prefix, List.of(value))))
                    .toList();
            settled.add(narrowest);
        }
        return new Prefixes(values, settled);
    }

    /** A list of whole keys arrives as an {@code OR} of {@code AND}s, whose common factors stand outside it. */
    private static Prefixes ofAlternatives(List<Column> columns, List<Expression> branches, List<Expression> common) {
        List<List<Expression>> values = new ArrayList<>();
        int length = columns.size();
        for (Expression branch : branches) {
            Prefixes own = ofEqualities(columns, Columns.concat(Expressions.conjuncts(branch), common));
            values.addAll(own.values());
            length = values.size() > Math.max(MOST_COMBINATIONS, branches.size()) ? 0 : Math.min(length, own.length());
            if (length == 0) {
                break;
            }
        }
        int shared = length;
        return new Prefixes(
                values.stream()
                        .map(row -> List.copyOf(row.subList(0, shared)))
                        .distinct()
                        .toList(),
                List.of());
    }
}
