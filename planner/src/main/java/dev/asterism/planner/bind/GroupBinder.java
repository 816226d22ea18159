package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Binds {@code GROUP BY} and the aggregates of one {@code SELECT}. */
final class GroupBinder {
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    private final Binding binding;
    private final Scope scope;
    private final SelectList outputs;

    /** What the aggregation reads: the keys, then the arguments. */
    private final Positions<Expression> inputs = new Positions<>();

    private final IdentityHashMap<SqlNode, Integer> fields = new IdentityHashMap<>();

    private int keyCount;

    GroupBinder(Binding binding, Scope scope, SelectList outputs) {
        this.binding = binding;
        this.scope = scope;
        this.outputs = outputs;
    }

    /**
     * Groups the scope's rows.
     *
     * @param users every expression that will read the groups
     */
    Groups bind(List<SqlNode> groupBy, List<FunctionCall> aggregates, List<SqlNode> users) {
        boolean distinct = groupBy.size() == 1 && groupBy.get(0).getKind() == SqlKind.GROUP_BY_DISTINCT;
        List<ImmutableBitSet> sets = product(distinct ? ((SqlCall) groupBy.get(0)).getOperandList() : groupBy);
        sets = withDependentColumns(distinct ? sets.stream().distinct().toList() : sets, users);
        keyCount = inputs.size();
        if (!aggregates.isEmpty()) {
            binding.refuseWorkTable(scope.from().plan(), "under an aggregate");
        }
        return aggregateBy(sets.stream().sorted(ImmutableBitSet.ORDERING).toList(), aggregates);
    }

    private Groups aggregateBy(List<ImmutableBitSet> sets, List<FunctionCall> aggregates) {
        PlanBuilder plans = binding.plans();
        IdentityHashMap<SqlNode, AggregateCall> unfilled = new IdentityHashMap<>();
        aggregates.stream()
                .filter(AggregateCalls::hasAggregateName)
                .forEach(call -> unfilled.put(call, aggregate(call)));
        Projection rows = plans.project(scope.from().plan(), inputs);

        List<Definition<Expression>> keys = rows.fields().subList(0, keyCount).stream()
                .map(plans.ids::define)
                .toList();
        List<Column> keyReferences = new ArrayList<>();
        for (int key = 0; key < keyCount; key++) {
            int position = key;
            boolean nullable = plans.references.isNullable(inputs.get(key))
                    || !sets.stream().allMatch(set -> set.get(position));
            keyReferences.add(plans.references.to(keys.get(key).column(), nullable));
        }
        IdentityHashMap<SqlNode, Column> written = new IdentityHashMap<>();
        fields.forEach((node, key) -> written.put(node, keyReferences.get(key)));
        AggregateNode.GroupingSets grouping = sets.size() == 1
                ? null
                : new AggregateNode.GroupingSets(
                        sets.stream().map(ImmutableBitSet::toList).toList(), plans.ids.create(DataType.INTEGER));

        Map<AggregateCall, Column> calls = new LinkedHashMap<>();
        Map<Expression, Column> results = new HashMap<>();
        for (FunctionCall aggregate : aggregates) {
            AggregateCall call = unfilled.get(aggregate);
            Expression value = call == null
                    ? grouping(aggregate, grouping)
                    : calls.computeIfAbsent(
                            Substitution.byPosition(rows.fields()).read(call), each -> plans.ids.create(each.type()));
            boolean nullable = call != null && !call.function().equals("count");
            written.put(aggregate, results.computeIfAbsent(value, each -> plans.references.to(each, nullable)));
        }
        return new Groups(
                binding,
                new AggregateNode(rows.plan(), keys, Definition.of(calls), grouping),
                inputs.subList(0, keyCount),
                keyReferences,
                written);
    }

    private List<ImmutableBitSet> product(List<SqlNode> elements) {
        List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
        for (SqlNode element : elements) {
            sets = product(sets, sets(element));
        }
        return sets;
    }

    private static List<ImmutableBitSet> product(List<ImmutableBitSet> left, List<ImmutableBitSet> right) {
        Limit.GROUPING_SETS.check((long) left.size() * right.size());
        return left.stream().flatMap(first -> right.stream().map(first::union)).toList();
    }

    private List<ImmutableBitSet> sets(SqlNode element) {
        List<ImmutableBitSet> sets = new ArrayList<>();
        switch (element.getKind()) {
            case GROUPING_SETS -> ((SqlCall) element).getOperandList().forEach(member -> sets.addAll(sets(member)));
            case ROLLUP -> {
                sets.add(ImmutableBitSet.of());
                ((SqlCall) element)
                        .getOperandList()
                        .forEach(member -> sets.add(sets.get(sets.size() - 1).union(keys(member))));
            }
            case CUBE -> {
                List<ImmutableBitSet> cube = List.of(ImmutableBitSet.of());
                for (SqlNode member : ((SqlCall) element).getOperandList()) {
                    cube = product(cube, List.of(keys(member), ImmutableBitSet.of()));
                }
                sets.addAll(cube);
            }
            default -> sets.add(keys(element));
        }
        return sets;
    }

    private ImmutableBitSet keys(SqlNode element) {
        if (element.getKind() == SqlKind.ROW) {
            return ImmutableBitSet.union(
                    Trees.fields(element).stream().map(this::keys).toList());
        }
        // A bare name is a column if there is one, and only otherwise an output.
        SelectList.Item output = element instanceof SqlIdentifier name && scope.find(name) != null
                ? null
                : outputs.referredTo(element, scope, "GROUP BY");
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "GROUP BY").withSets();
        SqlNode written = output == null ? element : output.expression();
        Integer known = output != null && output.field() == null ? fields.get(written) : null;
        int key = known != null
                ? known
                : inputs.place(output == null ? binder.withAliases(outputs).bind(element) : output.operand(binder));
        if (output == null || output.field() == null) {
            fields.put(written, key);
        }
        return ImmutableBitSet.of(key);
    }

    /** Where every set has a table's primary key, the table's other columns may be used too, and so become keys. */
    private List<ImmutableBitSet> withDependentColumns(List<ImmutableBitSet> sets, List<SqlNode> users) {
        ImmutableBitSet.Builder dependent = ImmutableBitSet.builder();
        for (Range range : scope.from().ranges()) {
            boolean determined = !range.primaryKey().isEmpty()
                    && range.primaryKey().stream()
                            .map(position -> inputs.indexOf(
                                    scope.reference(range.fields().get(position).index())))
                            .allMatch(key -> key >= 0 && sets.stream().allMatch(set -> set.get(key)));
            for (Field field : determined ? range.fields() : List.<Field>of()) {
                Expression column = scope.reference(field.index());
                if (!inputs.contains(column)
                        && (outputs.lists(field) || users.stream().anyMatch(user -> mentions(user, field)))) {
                    dependent.set(inputs.place(column));
                }
            }
        }
        ImmutableBitSet added = dependent.build();
        return sets.stream().map(added::union).toList();
    }

    static boolean mentions(SqlNode expression, Field field) {
        return Trees.contains(
                expression, node -> node instanceof SqlIdentifier name && Names.same(Names.last(name), field.name()));
    }

    /** Each column in the result stands for the input at that position. */
    private AggregateCall aggregate(FunctionCall call) {
        if (call.has(FunctionCall.Modifier.IGNORE_NULLS)) {
            throw Problems.syntax("IGNORE NULLS needs a window function", call);
        }
        if (Trees.containsOutsideSubqueries(call, FunctionCall::hasWindow)) {
            throw Problems.at(SqlState.GROUPING_ERROR, "an aggregate cannot contain a window function", call);
        }
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "another aggregate");
        AggregateCalls.Resolved resolved = AggregateCalls.resolve(call, binder, AggregateCatalog::resolve);
        String name = resolved.signature().name();
        if (AggregateCalls.hasVaryingFraction(resolved, scope, inputs.subList(0, keyCount))) {
            throw Problems.at(
                    SqlState.GROUPING_ERROR, "the fraction of " + name + " may use only grouped columns", call);
        }
        AggregateCalls.Filter filter = AggregateCalls.Filter.of(
                call, binding, written -> Terms.isTrue(binder.within("FILTER").condition(written)));
        List<Expression> arguments =
                filter.guard(resolved).stream().map(this::input).toList();
        boolean distinct = call.has(FunctionCall.Modifier.DISTINCT);
        Map<Expression, AggregateCall.Ordering> order = new LinkedHashMap<>();
        for (SqlNode written : call.order()) {
            OrderItem item = OrderItem.of(written);
            Expression key = binder.bind(item.expression());
            if (distinct
                    && !call.arguments().stream().map(binder::bind).toList().contains(key)) {
                throw Problems.at(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "an aggregate with DISTINCT can be ordered only by its arguments",
                        written);
            }
            order.computeIfAbsent(
                    AggregateCatalog.takesWithinGroup(name)
                            ? arguments.get(arguments.size() - 1)
                            : input(filter.guard(key)),
                    item::on);
        }

        return new AggregateCall(
                name,
                arguments,
                distinct,
                filter.condition() == null ? null : input(filter.condition()),
                List.copyOf(order.values()),
                resolved.signature().result());
    }

    private Expression input(Expression value) {
        return new Column(inputs.place(value), value.type());
    }

    /** {@code GROUPING}, worked out from the position of each row's grouping set. */
    private Expression grouping(FunctionCall call, AggregateNode.@Nullable GroupingSets grouping) {
        if (!call.isPlain() || call.arguments().isEmpty() || call.arguments().size() > MAX_GROUPING_ARGUMENTS) {
            throw Problems.syntax(
                    "GROUPING takes 1 to " + MAX_GROUPING_ARGUMENTS + " expressions and nothing else", call);
        }
        ExpressionBinder binder =
                new ExpressionBinder(binding, scope, "GROUPING").withSets().withAliases(outputs);
        List<Integer> arguments = new ArrayList<>();
        for (SqlNode argument : call.arguments()) {
            int key = inputs.subList(0, keyCount).indexOf(binder.bind(argument));
            if (key < 0) {
                throw Problems.at(
                        SqlState.GROUPING_ERROR, "the arguments of GROUPING must appear in GROUP BY", argument);
            }
            arguments.add(key);
        }
        List<Expression> branches = new ArrayList<>();
        for (int set = 0; grouping != null && set < grouping.sets().size(); set++) {
            long absent = 0;
            for (int argument : arguments) {
                absent = absent << 1 | (grouping.sets().get(set).contains(argument) ? 0 : 1);
            }
            if (absent != 0) {
                branches.add(
                        new Comparison(Relation.EQUAL, grouping.position(), new Literal((long) set, DataType.INTEGER)));
                branches.add(new Literal(absent, DataType.INTEGER));
            }
        }
        branches.add(new Literal(0L, DataType.INTEGER));
        return Simplifier.simplifyRoot(new Case(branches, DataType.INTEGER));
    }
}
