package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.planner.algebra.CatalogAggregate;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Binds {@code GROUP BY} and the aggregates of one {@code SELECT}. */
final class GroupBinder {
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    private final Binding binding;
    private final Scope scope;
    private final SelectList outputs;

    /** What the aggregation reads: the keys, then the arguments. */
    private final Positions<RexNode> inputs = new Positions<>();

    private final IdentityHashMap<SqlNode, Integer> fields = new IdentityHashMap<>();
    private final Positions<AggregateCall> calls = new Positions<>();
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
        for (FunctionCall aggregate : aggregates) {

            AggregateCall call =
                    AggregateCalls.hasAggregateName(aggregate) ? aggregate(aggregate) : grouping(aggregate);
            fields.put(aggregate, keyCount + calls.place(call));
        }
        RelNode rel = aggregateBy(binding.rels().project(scope.from().rel(), inputs, scope.takeVariables()), sets);
        return new Groups(rel, scope.from().width(), List.copyOf(inputs.subList(0, keyCount)), fields);
    }

    /** Calcite's sets are distinct, so each repetition of a set goes to another aggregation. */
    private RelNode aggregateBy(RelNode input, List<ImmutableBitSet> sets) {
        List<Set<ImmutableBitSet>> rounds = new ArrayList<>();
        Map<ImmutableBitSet, Integer> occurrences = new HashMap<>();
        for (ImmutableBitSet set : sets) {
            int round = occurrences.merge(set, 1, Integer::sum) - 1;
            if (round == rounds.size()) {
                rounds.add(new TreeSet<>(ImmutableBitSet.ORDERING));
            }
            rounds.get(round).add(set);
        }
        return binding.rels()
                .unionAll(rounds.stream()
                        .map(round -> binding.rels().aggregate(input, keyCount, List.copyOf(round), calls))
                        .toList());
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
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "GROUP BY");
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
                RexNode column = scope.reference(field.index());
                if (!inputs.contains(column)
                        && (outputs.lists(field) || users.stream().anyMatch(user -> mentions(user, field)))) {
                    dependent.set(inputs.place(column));
                }
            }
        }
        ImmutableBitSet added = dependent.build();
        return sets.stream().map(added::union).toList();
    }

    private static boolean mentions(SqlNode expression, Field field) {
        return Trees.contains(
                expression,
                node -> node instanceof SqlIdentifier name
                        && Names.same(name.names.get(name.names.size() - 1), field.name()));
    }

    private AggregateCall aggregate(FunctionCall call) {
        if (call.has(FunctionCall.Modifier.IGNORE_NULLS)) {
            throw Problems.syntax("IGNORE NULLS needs a window function", call.getParserPosition());
        }
        if (Trees.containsOutsideSubqueries(call, FunctionCall::hasWindow)) {
            throw Problems.at(SqlState.GROUPING_ERROR, "an aggregate cannot contain a window function", call);
        }
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "another aggregate");
        AggregateCalls.Resolved resolved = AggregateCalls.resolve(call, binder, AggregateCatalog::resolve);
        String name = resolved.signature().name();
        if (AggregateCalls.hasVaryingFraction(resolved, inputs.subList(0, keyCount))) {
            throw Problems.at(
                    SqlState.GROUPING_ERROR, "the fraction of " + name + " may use only grouped columns", call);
        }
        List<Integer> arguments = resolved.arguments().stream()
                .map(argument -> inputs.place(argument))
                .toList();
        boolean distinct = call.has(FunctionCall.Modifier.DISTINCT);
        List<RelFieldCollation> order = new ArrayList<>();
        for (SqlNode written : call.order()) {
            OrderItem item = OrderItem.of(written);
            RexNode key = binder.bind(item.expression());
            if (distinct
                    && !call.arguments().stream().map(binder::bind).toList().contains(key)) {
                throw Problems.at(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "an aggregate with DISTINCT can be ordered only by its arguments",
                        written);
            }
            item.addTo(
                    order,
                    AggregateCatalog.takesWithinGroup(name) ? arguments.get(arguments.size() - 1) : inputs.place(key));
        }
        int filter = -1;
        if (call.filter() != null) {
            RexNode condition = binder.within("FILTER").condition(call.filter());
            filter = inputs.place(binding.rels().builder().makeCall(SqlStdOperatorTable.IS_TRUE, condition));
        }
        RelDataType type = AggregateCalls.resultType(binding.coercions(), resolved.signature());
        SqlAggFunction function = name.equals("count") ? SqlStdOperatorTable.COUNT : new CatalogAggregate(name, type);
        return AggregateCall.create(
                function,
                distinct,
                false,
                false,
                List.of(),
                arguments,
                filter,
                null,
                RelCollations.of(order),
                type,
                null);
    }

    private AggregateCall grouping(FunctionCall call) {
        if (!call.isPlain() || call.arguments().isEmpty() || call.arguments().size() > MAX_GROUPING_ARGUMENTS) {
            throw Problems.syntax(
                    "GROUPING takes 1 to " + MAX_GROUPING_ARGUMENTS + " expressions and nothing else",
                    call.getParserPosition());
        }
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "GROUPING").withAliases(outputs);
        List<Integer> arguments = new ArrayList<>();
        for (SqlNode argument : call.arguments()) {
            int key = inputs.subList(0, keyCount).indexOf(binder.bind(argument));
            if (key < 0) {
                throw Problems.at(
                        SqlState.GROUPING_ERROR, "the arguments of GROUPING must appear in GROUP BY", argument);
            }
            arguments.add(key);
        }
        RelDataType type = binding.coercions().relType(DataType.INTEGER, false);
        return AggregateCall.create(
                new CatalogAggregate(CatalogAggregate.GROUPING, type),
                false,
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                type,
                null);
    }
}
