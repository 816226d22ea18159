package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Binds one {@code SELECT} with its ordering, clause by clause in the order in which they apply. */
final class SelectBinder {
    private final Binding binding;
    private final PlanBuilder plans;
    private final SqlSelect select;
    private final OrderClause ordering;
    private final Environment environment;
    private final WindowBinder windows;

    /** The outputs, then whatever else later clauses need. */
    private Positions<Expression> projected = new Positions<>();

    SelectBinder(Binding binding, SqlSelect select, OrderClause ordering, Environment environment) {
        this.binding = binding;
        this.plans = binding.plans();
        this.select = select;
        this.ordering = ordering;
        this.environment = environment;
        this.windows = new WindowBinder(binding, select.getWindowList());
    }

    BoundQuery bind(FromItem from) {
        if (select.getSelectList().isEmpty()) {
            throw Problems.unsupported("an empty select list", select);
        }
        SqlNode where = select.getWhere();
        Scope unfiltered = Precomputed.scope(binding, from, environment, where == null ? List.of() : List.of(where));
        FromItem rows = from.over(filter(unfiltered, unfiltered.from().plan(), where, "WHERE", null));
        List<SqlNode> users = laterExpressions();
        List<FunctionCall> aggregates = AggregateCalls.findIn(users);
        aggregates.removeIf(call -> !AggregateCalls.owner(call, unfiltered).equals(unfiltered));

        while (true) {
            SqlNodeList groupBy = AllOutputs.groupKeys(select, unfiltered);
            boolean grouped = groupBy != null || select.getHaving() != null || !aggregates.isEmpty();
            List<SqlNode> keys = groupBy == null ? List.of() : groupBy;
            Scope scope = Precomputed.scope(
                    binding,
                    rows,
                    environment,
                    grouped
                            ? Stream.<SqlNode>concat(keys.stream(), aggregates.stream())
                                    .toList()
                            : users);
            scope.acceptAggregates();
            try {
                SelectList outputs = new SelectList(select.getSelectList(), scope);
                if (!grouped) {
                    return project(scope.from().plan(), scope, outputs);
                }
                Groups groups = new GroupBinder(binding, scope, outputs).bind(keys, aggregates, users);
                scope.group(groups);
                return project(filter(scope, groups.plan(), select.getHaving(), "HAVING", outputs), scope, outputs);
            } catch (AggregateInSubquery found) {
                found.addTo(aggregates, scope);
                projected = new Positions<>();
            }
        }
    }

    /** Every expression that is evaluated after grouping. */
    private List<SqlNode> laterExpressions() {
        List<SqlNode> expressions = new ArrayList<>();
        select.getSelectList().forEach(item -> expressions.add(Trees.withoutAlias(item)));
        Stream.of(select.getHaving(), select.getQualify())
                .filter(Objects::nonNull)
                .forEach(expressions::add);
        expressions.addAll(select.getWindowList());
        expressions.addAll(distinctOn());
        ordering.keys().forEach(key -> expressions.add(key.expression()));
        return expressions;
    }

    private List<SqlNode> keywords() {
        return (SqlNodeList) select.getOperandList().get(0);
    }

    private List<SqlNode> distinctOn() {
        return keywords().stream().skip(1).toList();
    }

    private PlanNode filter(
            Scope scope, PlanNode input, @Nullable SqlNode condition, String clause, @Nullable SelectList aliases) {
        if (condition == null) {
            return input;
        }
        Expression bound = new ExpressionBinder(binding, scope, clause)
                .withAliases(aliases)
                .condition(condition);
        return plans.filter(input, bound);
    }

    private BoundQuery project(PlanNode input, Scope scope, SelectList outputs) {
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "the select list")
                .withWindows(windows)
                .withSets();
        List<BoundQuery.Column> columns = new ArrayList<>();
        for (SelectList.Item item : outputs.items()) {
            Expression value = binder.finish(item.operand(binder));
            Field column = item.column(scope);
            projected.add(value);
            columns.add(new BoundQuery.Column(
                    item.label(),
                    column == null ? null : column.source(),
                    binding.coercions().isUntyped(value),
                    plans.references.isNullable(value),
                    item.isComputed(scope)));
        }
        ExpressionBinder later = binder.withAliases(outputs);
        boolean distinct = keywords().size() == 1;
        Map<Integer, OrderItem> order = new LinkedHashMap<>();
        for (OrderItem key : AllOutputs.sortKeys(ordering.keys(), columns.size())) {
            int field = key(key.expression(), "ORDER BY", later, outputs);
            if (distinct && field >= columns.size()) {
                throw Problems.at(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "with DISTINCT, ORDER BY must use only the select list",
                        key.expression());
            }
            order.putIfAbsent(field, key);
        }
        List<Integer> distinctKeys = distinctOn().stream()
                .map(key -> key(key, "DISTINCT ON", later, outputs))
                .distinct()
                .toList();
        SqlNode qualify = select.getQualify();
        int qualifies = qualify == null ? -1 : projected.place(later.finish(later.truthValue(qualify, "QUALIFY")));

        boolean onlySorts = !distinct && distinctKeys.isEmpty() && !ordering.equals(OrderClause.NONE);
        LateNumbers numbers =
                new LateNumbers(projected, field -> onlySorts && field != qualifies && !order.containsKey(field));
        Projection rows = plans.project(input, numbers.early());
        if (qualify != null) {
            rows = rows.withPlan(
                    FilterNode.of(rows.plan(), Conditions.split(rows.fields().get(qualifies))));
        }
        if (distinct) {
            rows = plans.distinct(rows.first(columns.size()));
        } else if (!distinctKeys.isEmpty()) {
            rows = firstOfEach(rows, distinctKeys, order);
        }
        return new BoundQuery(
                numbers.addTo(ordering.apply(binding, rows, order), plans).first(columns.size()), columns);
    }

    /** The field of a key. A bare name is an output if there is one, and only otherwise a column. */
    private int key(SqlNode key, String clause, ExpressionBinder binder, SelectList outputs) {
        SelectList.Item output = outputs.referredTo(key, binder.scope(), clause);
        int position = output == null
                ? outputs.positionOfSubquery(key)
                : outputs.items().indexOf(output);
        if (output == null && position >= 0) {
            binding.noteTwin(outputs.items().get(position).expression(), key);
        }
        return position >= 0 ? position : projected.place(binder.bind(key));
    }

    private Projection firstOfEach(Projection rows, List<Integer> keys, Map<Integer, OrderItem> order) {
        if (!order.keySet().stream().limit(keys.size()).allMatch(keys::contains)) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "DISTINCT ON must match the first keys of ORDER BY",
                    distinctOn().get(0));
        }
        Column number = plans.ids.create(DataType.BIGINT);
        PlanNode numbered = WindowNode.rowNumber(
                rows.plan(),
                keys.stream().map(rows.fields()::get).toList(),
                OrderItem.over(order, rows.fields()).stream().skip(keys.size()).toList(),
                number);
        return rows.withPlan(
                new FilterNode(numbered, List.of(new Comparison(Relation.EQUAL, number, Terms.bigint(1)))));
    }
}
