package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** Binds comparisons of values and of rows: with one another, with lists and with subqueries. */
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
                        call, ((SqlQuantifyOperator) call.getOperator()).comparisonKind, call.getKind() == SqlKind.ALL);

            default -> compareRows(relation(call.getKind(), call), row(call.operand(0)), call.operand(1), call);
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

    private List<Expression> row(SqlNode node) {
        return expressions.operands(Trees.fields(node));
    }

    private Expression compareRows(Relation relation, List<Expression> left, SqlNode rightNode, SqlNode where) {
        return compareFields(relation, left, rowBeside(left, rightNode, where), where);
    }

    private List<Expression> rowBeside(List<Expression> left, SqlNode rightNode, SqlNode where) {
        if (left.size() > 1 && Trees.isQuery(rightNode)) {
            throw Problems.unsupported("comparing a row with a subquery's one row", where);
        }
        List<Expression> right = row(rightNode);
        if (left.size() != right.size()) {
            throw Problems.syntax("the rows that are compared differ in length", where);
        }
        return right;
    }

    private Expression compareFields(Relation relation, List<Expression> left, List<Expression> right, SqlNode where) {
        if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL || relation == Relation.NOT_DISTINCT) {
            List<Expression> pairs = IntStream.range(0, left.size())
                    .mapToObj(i -> compare(relation, left.get(i), right.get(i), where))
                    .toList();
            return relation == Relation.NOT_EQUAL ? Coercions.or(pairs) : Coercions.and(pairs);
        }
        // The first field that differs decides.
        Relation strict =
                relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL ? Relation.LESS : Relation.GREATER;
        Expression rest = compare(relation, left.get(left.size() - 1), right.get(left.size() - 1), where);
        for (int i = left.size() - 2; i >= 0; i--) {
            Expression tied = Coercions.and(List.of(compare(Relation.EQUAL, left.get(i), right.get(i), where), rest));
            rest = Coercions.or(List.of(compare(strict, left.get(i), right.get(i), where), tied));
        }
        return rest;
    }

    private Expression between(SqlCall call) {
        List<Expression> value = expressions.binding().repeated(2, () -> row(call.operand(0)));
        Expression inOrder = within(value, call.operand(1), call.operand(2), call);
        return ((SqlBetweenOperator) call.getOperator()).flag == SqlBetweenOperator.Flag.SYMMETRIC
                ? Coercions.or(List.of(inOrder, within(value, call.operand(2), call.operand(1), call)))
                : inOrder;
    }

    private Expression within(List<Expression> value, SqlNode low, SqlNode high, SqlNode where) {
        return Coercions.and(List.of(
                compareRows(Relation.GREATER_OR_EQUAL, value, low, where),
                compareRows(Relation.LESS_OR_EQUAL, value, high, where)));
    }

    private Expression quantified(SqlCall call, SqlKind comparison, boolean all) {
        if (call.operand(1) instanceof SqlNodeList candidates) {
            Limit.IN_ITEMS.check(candidates.size());
            List<Expression> value = Trees.fields(call.operand(0)).stream()
                    .map(field -> expressions.evaluatedOnce(field, candidates.size()))
                    .toList();
            List<List<Expression>> rows = candidates.stream()
                    .map(candidate -> rowBeside(value, candidate, candidate))
                    .toList();
            DataType listType = call.getKind() == SqlKind.IN && value.size() == 1
                    ? coercions.listType(
                            value.get(0),
                            rows.stream()
                                    .map(row -> row.get(0))
                                    .filter(ComparisonBinder::readsNoField)
                                    .toList())
                    : null;
            List<Expression> tests = new ArrayList<>();
            for (SqlNode candidate : candidates) {
                List<Expression> row = rows.get(tests.size());
                if (listType != null && readsNoField(row.get(0))) {
                    row = List.of(coercions.coerce(row.get(0), listType, candidate));
                }
                tests.add(compareFields(relation(comparison, call), value, row, candidate));
            }
            return all ? Coercions.and(tests) : Coercions.or(tests);
        }
        Expression some =
                some(row(call.operand(0)), relation(all ? comparison.negateNullSafe() : comparison, call), call);
        return all ? new Not(some) : some;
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
        if (value.size() > 1 && relation != Relation.EQUAL) {
            throw Problems.unsupported("comparing a row with a subquery other than by IN", call);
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
