package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** {@code ORDER BY}, {@code OFFSET} and {@code LIMIT}, as written. */
record OrderClause(
        List<OrderItem> keys,
        @Nullable SqlNode offset,
        @Nullable SqlNode limit) {
    static final OrderClause NONE = new OrderClause(List.of(), null, null);

    static OrderClause of(SqlOrderBy written) {
        return new OrderClause(written.orderList.stream().map(OrderItem::of).toList(), written.offset, written.fetch);
    }

    Projection apply(Binding binding, Projection input, Map<Integer, OrderItem> fields) {
        Expression skipped = ConstantBinder.rowCount(binding, offset, "OFFSET");
        if (limit instanceof SqlCall ties && Operators.isCallOf(Operators.WITH_TIES, ties)) {
            return withTies(binding, input, fields, skipped, ties);
        }
        return binding.plans().sort(input, fields, skipped, ConstantBinder.rowCount(binding, limit, "LIMIT"));
    }

    /** Keeps the rows whose rank is within the limit. The sort's own limit is left to deal with a count of 0 or less. */
    private static Projection withTies(
            Binding binding,
            Projection input,
            Map<Integer, OrderItem> fields,
            @Nullable Expression skipped,
            SqlCall ties) {
        if (fields.isEmpty()) {
            throw Problems.syntax("WITH TIES needs ORDER BY", ties);
        }
        Expression count = Objects.requireNonNull(ConstantBinder.rowCount(binding, ties.operand(0), "FETCH"));
        if (Terms.isNull(count)) {
            throw Problems.at(SqlState.INVALID_LIMIT, "the count of FETCH WITH TIES cannot be NULL", ties);
        }
        Column rank = binding.plans().ids.create(DataType.BIGINT);
        PlanNode ranked =
                WindowNode.of("rank", List.of(), input.plan(), List.of(), OrderItem.over(fields, input.fields()), rank);
        Expression place = skipped == null ? rank : new Call("-", List.of(rank, orElse(skipped, 0)), DataType.BIGINT);
        Expression within = new Comparison(Relation.LESS_OR_EQUAL, place, orElse(count, Long.MAX_VALUE));
        Expression limit = Simplifier.simplify(
                Terms.onlyIf(new Comparison(Relation.LESS_OR_EQUAL, count, Terms.bigint(0)), count));
        return binding.plans()
                .sort(
                        input.withPlan(new FilterNode(ranked, List.of(Simplifier.simplify(within)))),
                        fields,
                        skipped,
                        Terms.isNull(limit) ? null : limit);
    }

    private static Expression orElse(Expression count, long absent) {
        return new Coalesce(List.of(count, Terms.bigint(absent)), DataType.BIGINT);
    }
}
