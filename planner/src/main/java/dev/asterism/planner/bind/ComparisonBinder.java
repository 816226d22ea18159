package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QuantifiedComparison;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Binds comparisons of values and of rows: with one another, with lists, with arrays and with subqueries. */
final class ComparisonBinder {
    private final ExpressionBinder expressions;
    private final Coercions coercions;

    ComparisonBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.binding().coercions();
    }

    Expression bind(SqlCall call) {
        return switch (call.getKind()) {
            case BETWEEN -> between(call);
            case IN -> quantified(call, SqlKind.EQUALS, false);
            case SOME, ALL ->
                quantified(
                        call, ((QuantifiedComparison) call.getOperator()).comparison(), call.getKind() == SqlKind.ALL);

            default -> comparison(relation(call.getKind(), call), call.operand(0), call.operand(1), call);
        };
    }

    Expression compare(Relation relation, Expression left, Expression right, SqlNode where) {
        List<Expression> pair = coercions.comparable(left, right, relation.symbol(), where);
        return new Comparison(relation, pair.get(0), pair.get(1));
    }

    private static Relation relation(SqlKind kind, SqlCall call) {
        return switch (kind) {
            case EQUALS -> Relation.EQUAL;
            case NOT_EQUALS -> Relation.NOT_EQUAL;
            case LESS_THAN -> Relation.LESS;
            case LESS_THAN_OR_EQUAL -> Relation.LESS_OR_EQUAL;
            case GREATER_THAN -> Relation.GREATER;
            case GREATER_THAN_OR_EQUAL -> Relation.GREATER_OR_EQUAL;
            case IS_NOT_DISTINCT_FROM -> Relation.NOT_DISTINCT;
            default ->
                throw Problems.unsupported("the operator " + call.getOperator().getName(), call);
        };
    }

    private Expression comparison(Relation relation, SqlNode left, SqlNode right, SqlNode where) {
        return compareRows(relation, row(left), left.getKind() == SqlKind.ROW, right, where);
    }

    private List<Expression> row(SqlNode node) {
        return new RowValues(expressions).listed(node);
    }

    /** The left side is the fields of a row that is written out, or else one value. */
    private Expression compareRows(
            Relation relation, List<Expression> left, boolean isRow, SqlNode rightNode, SqlNode where) {
        List<Expression> right =
                isRow && Trees.isQuery(rightNode) ? expressions.rowSubquery(rightNode) : row(rightNode);
        return compareFields(relation, left, right, where);
    }

    /** Beside a row that is a value, one that is written out becomes a value too, in which NULL equals NULL. */
    private Expression compareFields(Relation relation, List<Expression> left, List<Expression> right, SqlNode where) {
        if (isOneRow(left) != isOneRow(right) && left.size() + right.size() > 2) {
            return compare(relation, asValue(left, right), asValue(right, left), where);
        }
        if (left.size() != right.size()) {
            throw Problems.syntax("the rows that are compared differ in length", where);
        }
        return RowComparisons.of(relation, left.size(), (each, i) -> compare(each, left.get(i), right.get(i), where));
    }

    private static boolean isOneRow(List<Expression> values) {
        return values.size() == 1 && values.get(0).type() instanceof RowType;
    }

    private Expression asValue(List<Expression> side, List<Expression> other) {
        if (isOneRow(side)) {
            return side.get(0);
        }
        List<DataType> beside = other.get(0).type().parts();
        return RowValues.of(IntStream.range(0, side.size())
                .mapToObj(i -> coercions.isUntyped(side.get(i)) || Terms.isNull(side.get(i))
                        ? Terms.cast(
                                side.get(i), Coercions.typeBeside(i < beside.size() ? beside.get(i) : DataType.NULL))
                        : side.get(i))
                .toList());
    }

    private Expression between(SqlCall call) {
        List<Expression> value = expressions.binding().repeated(2, () -> row(call.operand(0)));
        Expression inOrder = within(value, call.operand(1), call.operand(2), call);
        return Operators.isCallOf(Operators.SYMMETRIC_BETWEEN, call)
                ? Coercions.or(List.of(inOrder, within(value, call.operand(2), call.operand(1), call)))
                : inOrder;
    }

    private Expression within(List<Expression> value, SqlNode low, SqlNode high, SqlNode where) {
        return Coercions.and(List.of(
                compareRows(Relation.GREATER_OR_EQUAL, value, value.size() > 1, low, where),
                compareRows(Relation.LESS_OR_EQUAL, value, value.size() > 1, high, where)));
    }

    private Expression quantified(SqlCall call, SqlKind comparison, boolean all) {
        if (call.operand(1) instanceof SqlNodeList candidates) {
            Limit.IN_ITEMS.check(candidates.size());
            List<Expression> value = Trees.fields(call.operand(0)).stream()
                    .map(field -> expressions.evaluatedOnce(field, candidates.size()))
                    .toList();
            List<List<Expression>> rows = candidates.stream().map(this::row).toList();
            DataType listType = call.getKind() == SqlKind.IN && value.size() == 1
                    ? coercions.listType(
                            value.get(0),
                            rows.stream()
                                    .map(row -> row.get(0))
                                    .filter(ComparisonBinder::readsNoField)
                                    .toList())
                    : null;
            DataType element = call.getKind() == SqlKind.IN ? DataType.NULL : elementType(rows);
            List<Expression> tests = new ArrayList<>();
            for (SqlNode candidate : candidates) {
                List<Expression> row = rows.get(tests.size());
                if (listType != null && row.size() == 1 && readsNoField(row.get(0))) {
                    row = List.of(coercions.coerce(row.get(0), listType, candidate));
                } else if (element.kind() != TypeKind.NULL && coercions.isUntyped(row.get(0))) {
                    row = List.of(coercions.coerce(row.get(0), Coercions.typeBeside(element), candidate));
                }
                tests.add(compareFields(relation(comparison, call), value, row, candidate));
            }
            return all ? Coercions.and(tests) : Coercions.or(tests);
        }
        Relation relation = relation(all ? comparison.negateNullSafe() : comparison, call);
        Expression some = Trees.isQuery(call.operand(1))
                ? some(row(call.operand(0)), relation, call)
                : new ArrayBinder(expressions)
                        .any(relation, expressions.operand(call.operand(0)), call.operand(1), call);
        return all ? new Not(some) : some;
    }

    /** In an array that is written out, a quoted literal has the type of the other elements. NULL if they have none. */
    private DataType elementType(List<List<Expression>> elements) {
        DataType common = DataType.NULL;
        for (List<Expression> element : elements) {
            if (element.size() == 1 && !coercions.isUntyped(element.get(0))) {
                common = Objects.requireNonNullElse(
                        TypeRules.commonElement(common, element.get(0).type()), common);
            }
        }
        return common;
    }

    private static boolean readsNoField(Expression bound) {
        return !(bound instanceof Column) && bound.operands().stream().allMatch(ComparisonBinder::readsNoField);
    }

    private Expression some(List<Expression> value, Relation relation, SqlCall call) {
        Binding binding = expressions.binding();
        FromItem query = FromItem.of(expressions.subquery(call.operand(1)), null, binding);
        if (query.width() != value.size()) {
            throw Problems.syntax(
                    "the subquery has too " + (query.width() > value.size() ? "many" : "few") + " columns", call);
        }

        List<Expression> left = new ArrayList<>();
        List<Expression> right = new ArrayList<>();
        for (int i = 0; i < value.size(); i++) {
            List<Expression> pair =
                    coercions.comparable(value.get(i), query.row().get(i), relation.symbol(), call);
            left.add(pair.get(0));
            right.add(pair.get(1));
        }
        return binding.references()
                .defer(
                        new References.Some(relation, binding.plans().project(query.plan(), right)),
                        left,
                        DataType.BOOLEAN);
    }
}
