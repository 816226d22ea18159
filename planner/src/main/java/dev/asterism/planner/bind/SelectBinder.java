package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Binds one {@code SELECT} with its ordering, clause by clause in the order in which they apply. */
final class SelectBinder {
    private final Binding binding;
    private final Rels rels;
    private final SqlSelect select;
    private final Ordering ordering;
    private final Environment environment;
    private final WindowBinder windows;

    /** The outputs, then whatever else later clauses need. */
    private final Positions<RexNode> projected = new Positions<>();

    SelectBinder(Binding binding, SqlSelect select, Ordering ordering, Environment environment) {
        this.binding = binding;
        this.rels = binding.rels();
        this.select = select;
        this.ordering = ordering;
        this.environment = environment;
        this.windows = new WindowBinder(binding, select.getWindowList());
    }

    BoundQuery bind(FromItem from) {
        if (select.getSelectList().isEmpty()) {
            throw Problems.unsupported("an empty select list", select.getParserPosition());
        }
        SqlNode where = select.getWhere();
        Scope unfiltered =
                Precomputed.scope(binding, from, environment, where == null ? List.of() : List.of(where), false);
        FromItem rows = from.over(filter(unfiltered, unfiltered.from().rel(), where, "WHERE", null));
        List<SqlNode> users = laterExpressions();
        List<FunctionCall> aggregates = AggregateCalls.findIn(users);
        aggregates.removeIf(call -> !AggregateCalls.owner(call, unfiltered).equals(unfiltered));
        boolean hasWindows =
                users.stream().anyMatch(user -> Trees.containsOutsideSubqueries(user, FunctionCall::hasWindow));
        while (true) {
            SqlNodeList groupBy = select.getGroup();
            boolean grouped = groupBy != null || select.getHaving() != null || !aggregates.isEmpty();
            List<SqlNode> keys = groupBy == null ? List.of() : groupBy;
            Scope scope = Precomputed.scope(
                    binding,
                    rows,
                    environment,
                    grouped
                            ? Stream.<SqlNode>concat(keys.stream(), aggregates.stream())
                                    .toList()
                            : users,
                    !grouped && !hasWindows);
            scope.acceptAggregates();
            try {
                SelectList outputs = new SelectList(select.getSelectList(), scope);
                if (!grouped) {
                    return project(scope.from().rel(), scope, outputs);
                }
                Groups groups = new GroupBinder(binding, scope, outputs).bind(keys, aggregates, users);
                scope.group(groups);
                return project(filter(scope, groups.rel(), select.getHaving(), "HAVING", outputs), scope, outputs);
            } catch (AggregateInSubquery found) {
                found.addTo(aggregates, scope);
                projected.clear();
            }
        }
    }

    /** Every expression that is evaluated after grouping. */
    private List<SqlNode> laterExpressions() {
        List<SqlNode> expressions = new ArrayList<>();
        select.getSelectList()
                .forEach(item -> expressions.add(item.getKind() == SqlKind.AS ? ((SqlCall) item).operand(0) : item));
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

    private RelNode filter(
            Scope scope, RelNode input, @Nullable SqlNode condition, String clause, @Nullable SelectList aliases) {
        if (condition == null) {
            return input;
        }
        RexNode bound = new ExpressionBinder(binding, scope, clause)
                .withAliases(aliases)
                .condition(condition);
        return rels.filter(input, bound, scope.takeVariables());
    }

    private BoundQuery project(RelNode input, Scope scope, SelectList outputs) {
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "the select list").withWindows(windows);
        List<BoundQuery.Column> columns = new ArrayList<>();
        for (SelectList.Item item : outputs.items()) {
            RexNode value = binder.finish(item.operand(binder));
            Field column = item.column(scope);
            projected.add(value);
            columns.add(new BoundQuery.Column(
                    item.label(),
                    column == null ? null : column.source(),
                    binding.coercions().isUntyped(value)));
        }
        ExpressionBinder later = binder.withAliases(outputs);
        boolean distinct = keywords().size() == 1;
        List<RelFieldCollation> order = new ArrayList<>();
        for (OrderItem key : ordering.keys()) {
            int field = key(key.expression(), "ORDER BY", later, outputs);
            if (distinct && field >= columns.size()) {
                throw Problems.at(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "with DISTINCT, ORDER BY must use only the select list",
                        key.expression());
            }
            key.addTo(order, field);
        }
        List<Integer> distinctKeys = distinctOn().stream()
                .map(key -> key(key, "DISTINCT ON", later, outputs))
                .distinct()
                .toList();
        SqlNode qualify = select.getQualify();
        int qualifies = qualify == null ? -1 : projected.place(later.finish(later.truthValue(qualify, "QUALIFY")));

        RelNode rel = rels.project(input, projected, scope.takeVariables());
        if (qualify != null) {
            rel = rels.filter(rel, RexInputRef.of(qualifies, rel.getRowType()), Set.of());
        }
        if (distinct) {
            rel = rels.aggregate(rels.first(rel, columns.size()), columns.size(), null, List.of());
        } else if (!distinctKeys.isEmpty()) {
            rel = firstOfEach(rel, distinctKeys, order);
        }
        return new BoundQuery(rels.first(ordering.apply(binding, rel, order), columns.size()), columns);
    }

    /** The field of a key. A bare name is an output if there is one, and only otherwise a column. */
    private int key(SqlNode key, String clause, ExpressionBinder binder, SelectList outputs) {
        SelectList.Item output = outputs.referredTo(key, binder.scope(), clause);
        int position = output == null
                ? outputs.positionOfSubquery(key)
                : outputs.items().indexOf(output);
        return position >= 0 ? position : projected.place(binder.bind(key));
    }

    private RelNode firstOfEach(RelNode input, List<Integer> keys, List<RelFieldCollation> order) {
        List<RelFieldCollation> leading = order.subList(0, Math.min(keys.size(), order.size()));
        if (!leading.stream().allMatch(key -> keys.contains(key.getFieldIndex()))) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "DISTINCT ON must match the first keys of ORDER BY",
                    distinctOn().get(0));
        }
        List<RexNode> fields = Rels.fields(input);
        List<RexFieldCollation> within = order.stream()
                .skip(leading.size())
                .map(key -> OrderItem.on(
                        fields.get(key.getFieldIndex()),
                        key.direction.isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
        RelNode numbered = rels.extend(
                input, List.of(windows.rowNumber(keys.stream().map(fields::get).toList(), within)), Set.of());
        RexNode isFirst = binding.coercions()
                .test(
                        SqlStdOperatorTable.EQUALS,
                        RexInputRef.of(fields.size(), numbered.getRowType()),
                        binding.coercions().literal(1L, DataType.BIGINT));
        return rels.filter(numbered, isFirst, Set.of());
    }
}
