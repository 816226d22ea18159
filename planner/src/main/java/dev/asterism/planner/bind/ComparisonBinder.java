package dev.asterism.planner.bind;

import com.google.common.collect.ImmutableList;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Binds comparisons of values and of rows: with one another, with lists and with subqueries. */
final class ComparisonBinder {
    private final ExpressionBinder expressions;
    private final Coercions coercions;

    ComparisonBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.binding().coercions();
    }

    RexNode bind(SqlCall call) {
        SqlOperator operator = call.getOperator();
        return switch (call.getKind()) {
            case BETWEEN -> between(call);
            case IN -> quantified(call, SqlKind.EQUALS, false);
            case SOME, ALL ->
                quantified(call, ((SqlQuantifyOperator) operator).comparisonKind, call.getKind() == SqlKind.ALL);
            default -> compareRows(operator, row(call.operand(0)), call.operand(1), call);
        };
    }

    RexNode compare(SqlOperator operator, RexNode left, RexNode right, SqlNode where) {
        return coercions.call(operator, DataType.BOOLEAN, coercions.comparable(left, right, operator.getName(), where));
    }

    private List<RexNode> row(SqlNode node) {
        return expressions.operands(Trees.fields(node));
    }

    private RexNode compareRows(SqlOperator operator, List<RexNode> left, SqlNode rightNode, SqlNode where) {
        if (left.size() > 1 && Trees.isQuery(rightNode)) {
            throw Problems.unsupported("comparing a row with a subquery's one row", where.getParserPosition());
        }
        List<RexNode> right = row(rightNode);
        if (left.size() != right.size()) {
            throw Problems.syntax("the rows that are compared differ in length", where.getParserPosition());
        }
        SqlKind kind = operator.getKind();
        if (kind == SqlKind.EQUALS || kind == SqlKind.NOT_EQUALS || kind == SqlKind.IS_NOT_DISTINCT_FROM) {
            return coercions.connect(
                    kind == SqlKind.NOT_EQUALS ? SqlStdOperatorTable.OR : SqlStdOperatorTable.AND,
                    IntStream.range(0, left.size())
                            .mapToObj(i -> compare(operator, left.get(i), right.get(i), where))
                            .toList());
        }
        // The first field that differs decides.
        SqlOperator strict = kind == SqlKind.LESS_THAN || kind == SqlKind.LESS_THAN_OR_EQUAL
                ? SqlStdOperatorTable.LESS_THAN
                : SqlStdOperatorTable.GREATER_THAN;
        RexNode rest = compare(operator, left.get(left.size() - 1), right.get(left.size() - 1), where);
        for (int i = left.size() - 2; i >= 0; i--) {
            RexNode tied = both(compare(SqlStdOperatorTable.EQUALS, left.get(i), right.get(i), where), rest);
            rest = either(compare(strict, left.get(i), right.get(i), where), tied);
        }
        return rest;
    }

    private RexNode between(SqlCall call) {
        List<RexNode> value = expressions.binding().repeated(2, () -> row(call.operand(0)));
        RexNode inOrder = within(value, call.operand(1), call.operand(2), call);
        return ((SqlBetweenOperator) call.getOperator()).flag == SqlBetweenOperator.Flag.SYMMETRIC
                ? either(inOrder, within(value, call.operand(2), call.operand(1), call))
                : inOrder;
    }

    private RexNode within(List<RexNode> value, SqlNode low, SqlNode high, SqlNode where) {
        return both(
                compareRows(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, value, low, where),
                compareRows(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, value, high, where));
    }

    private RexNode quantified(SqlCall call, SqlKind comparison, boolean all) {
        SqlOperator operator = RelOptUtil.op(comparison, SqlStdOperatorTable.EQUALS);
        if (call.operand(1) instanceof SqlNodeList candidates) {
            Limit.IN_ITEMS.check(candidates.size());
            List<RexNode> value = Trees.fields(call.operand(0)).stream()
                    .map(field -> expressions.evaluatedOnce(field, candidates.size()))
                    .toList();
            List<RexNode> tests = new ArrayList<>();
            for (SqlNode candidate : candidates) {
                tests.add(compareRows(operator, value, candidate, candidate));
            }
            return coercions.connect(all ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR, tests);
        }
        RexNode some = some(row(call.operand(0)), all ? comparison.negateNullSafe() : comparison, call);
        return all ? coercions.test(SqlStdOperatorTable.NOT, some) : some;
    }

    private RexNode some(List<RexNode> value, SqlKind comparison, SqlCall call) {
        RelNode query = expressions.subquery(call.operand(1)).rel();
        List<RexNode> columns = Rels.fields(query);
        if (columns.size() != value.size()) {
            throw Problems.syntax(
                    "the subquery has too " + (columns.size() > value.size() ? "many" : "few") + " columns",
                    call.getParserPosition());
        }
        if (value.size() > 1 && comparison != SqlKind.EQUALS) {
            throw Problems.unsupported("comparing a row with a subquery other than by IN", call.getParserPosition());
        }
        ImmutableList.Builder<RexNode> left = ImmutableList.builder();
        List<RexNode> right = new ArrayList<>();
        for (int i = 0; i < value.size(); i++) {
            List<RexNode> pair = coercions.comparable(value.get(i), columns.get(i), comparison.sql, call);
            left.add(pair.get(0));
            right.add(pair.get(1));
        }
        RelNode candidates =
                right.equals(columns) ? query : expressions.binding().rels().project(query, right, Set.of());
        return comparison == SqlKind.EQUALS
                ? RexSubQuery.in(candidates, left.build())
                : RexSubQuery.some(candidates, left.build(), SqlStdOperatorTable.some(comparison));
    }

    private RexNode both(RexNode first, RexNode second) {
        return coercions.connect(SqlStdOperatorTable.AND, List.of(first, second));
    }

    private RexNode either(RexNode first, RexNode second) {
        return coercions.connect(SqlStdOperatorTable.OR, List.of(first, second));
    }
}
