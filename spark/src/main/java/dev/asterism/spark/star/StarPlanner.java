package dev.asterism.spark.star;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the physical plan of one task from a star's stored relations. A role's conditions go to its scan, a snowflake
 * becomes part of its arm, and a join that cannot change the answer is left out.
 */
public final class StarPlanner {
    /** The table id of a task's share of the fact. The whole table may play another role, under its own id. */
    public static final long FACT_SHARE = -1;

    private final FlatRow row;

    /** The roles that are joined by an inner join. */
    private final BitSet required;

    private final BitSet joined = new BitSet();
    private final BitSet usedFields = new BitSet();
    private final Map<Integer, List<Expression>> conditionsByRole = new HashMap<>();
    private final List<Expression> conditionsOnJoined = new ArrayList<>();

    /** One stored column of one role. */
    private record Source(int role, int columnId) {}

    /** A plan, and what each of its channels holds: null for a key that was converted. */
    private record Rows(PhysicalPlan plan, List<@Nullable Source> channels) {}

    private StarPlanner(FlatRow row, List<Expression> conditions, List<Expression> outputs) {
        this.row = row;
        this.required = row.requiredRoles();
        conditions.stream()
                .map(this::fieldThatIsNotNull)
                .filter(Objects::nonNull)
                .forEach(field -> row.addWithAncestors(field.role(), required));
        conditions.forEach(this::place);
        outputs.forEach(output -> usedFields.or(Expressions.channels(output)));
        usedFields.stream()
                .forEach(field -> row.addWithAncestors(row.fields().get(field).role(), joined));
        for (int role = 0; role < row.roles().size(); role++) {
            Role each = row.roles().get(role);
            if (role == FlatRow.FACT
                    || (required.get(role)
                            && !each.alwaysMatches(
                                    row.roles().get(each.parent()).table()))) {
                row.addWithAncestors(role, joined);
            }
        }
    }

    /** The plan of some values of the rows that pass all the conditions. */
    public static PhysicalPlan select(FlatRow row, List<Expression> conditions, List<Expression> outputs) {
        StarPlanner planner = new StarPlanner(row, conditions, outputs);
        Rows rows = planner.plan(FlatRow.FACT);
        return new ProjectExec(rows.plan(), planner.bind(outputs, rows.channels()));
    }

    /** The plan of the groups of those rows. */
    public static PhysicalPlan aggregate(FlatRow row, List<Expression> conditions, Aggregation aggregation) {
        List<Expression> inputs = new ArrayList<>(aggregation.keys());
        aggregation.calls().forEach(call -> inputs.addAll(call.arguments()));
        StarPlanner planner = new StarPlanner(row, conditions, inputs);
        Rows rows = planner.plan(FlatRow.FACT);
        Aggregation bound = new Aggregation(
                planner.bind(aggregation.keys(), rows.channels()),
                List.of(),
                aggregation.calls().stream()
                        .map(call -> new AggregateCall(
                                call.function(),
                                planner.bind(call.arguments(), rows.channels()),
                                false,
                                null,
                                List.of(),
                                call.type()))
                        .toList());
        return rows.plan() instanceof StarJoinExec star
                ? new StarJoinExec(star.fact(), star.arms(), star.filter(), bound)
                : new AggregateExec(rows.plan(), bound);
    }

    /** The ids of the tables that a plan reads whole. */
    public static Stream<Long> dimensionsOf(PhysicalPlan plan) {
        return plan instanceof ScanExec scan && scan.tableId() != FACT_SHARE
                ? Stream.of(scan.tableId())
                : plan.inputs().stream().flatMap(StarPlanner::dimensionsOf);
    }

    /** Spark adds such a condition for each column that another one needs. */
    private FlatRow.@Nullable Field fieldThatIsNotNull(Expression condition) {
        return condition instanceof Expression.Not not
                        && not.operand() instanceof Expression.IsNull test
                        && test.operand() instanceof Expression.Column column
                ? row.fields().get(column.channel())
                : null;
    }

    private void place(Expression condition) {
        BitSet fields = Expressions.channels(condition);
        usedFields.or(fields);
        int[] roles = fields.stream()
                .map(field -> row.fields().get(field).role())
                .distinct()
                .toArray();
        int role = roles.length == 0 ? FlatRow.FACT : roles[0];
        if (roles.length <= 1 && required.get(role)) {
            conditionsByRole.computeIfAbsent(role, key -> new ArrayList<>()).add(condition);
        } else {
            conditionsOnJoined.add(condition);
        }
    }

    private Rows plan(int role) {
        List<Integer> children = IntStream.range(0, row.roles().size())
                .filter(child -> joined.get(child) && row.roles().get(child).parent() == role)
                .boxed()
                .sorted(Comparator.comparing(child -> !conditionsByRole.containsKey(child)))
                .toList();
        Rows center = scan(role, children);
        if (children.isEmpty()) {
            return center;
        }
        List<StarJoinExec.Arm> arms = new ArrayList<>();
        List<@Nullable Source> supplied = new ArrayList<>();
        for (int child : children) {
            StarDefinition.Relation relation = relation(child);
            Rows arm = plan(child);
            List<JoinKey> keys = new ArrayList<>();
            for (int key = 0; key < relation.columnIds().size(); key++) {
                int probe = center.channels()
                        .indexOf(new Source(role, relation.parentColumnIds().get(key)));
                int build = arm.channels()
                        .indexOf(new Source(child, relation.columnIds().get(key)));
                DataType probeType = center.plan().types().get(probe);
                DataType buildType = arm.plan().types().get(build);
                if (probeType.layout() == Layout.LONG && buildType.layout() == Layout.WIDE) {
                    center = withWidened(center, probe);
                    probe = center.channels().size() - 1;
                } else if (probeType.layout() == Layout.WIDE && buildType.layout() == Layout.LONG) {
                    arm = withWidened(arm, build);
                    build = arm.channels().size() - 1;
                }
                keys.add(new JoinKey(probe, build, false));
            }
            arms.add(new StarJoinExec.Arm(
                    relation.role(), required.get(child) ? JoinKind.INNER : JoinKind.LEFT, arm.plan(), keys));
            supplied.addAll(arm.channels());
        }
        List<@Nullable Source> channels = new ArrayList<>(center.channels());
        channels.addAll(supplied);
        Expression filter = role == FlatRow.FACT ? all(bind(conditionsOnJoined, channels)) : null;
        return new Rows(new StarJoinExec(center.plan(), arms, filter, null), channels);
    }

    private Rows scan(int role, List<Integer> children) {
        TableDefinition table = row.roles().get(role).table();
        Set<Integer> columnIds =
                new TreeSet<>(role == FlatRow.FACT ? List.of() : relation(role).columnIds());
        children.forEach(child -> columnIds.addAll(relation(child).parentColumnIds()));
        usedFields.stream()
                .mapToObj(row.fields()::get)
                .filter(field -> field.role() == role)
                .forEach(field -> columnIds.add(field.column().id()));
        List<@Nullable Source> channels = new ArrayList<>();
        columnIds.forEach(id -> channels.add(new Source(role, id)));
        ScanExec scan = new ScanExec(
                role == FlatRow.FACT ? FACT_SHARE : table.id(),
                table.name(),
                columnIds.stream()
                        .map(table::column)
                        .map(column -> new ScanColumn(column.id(), column.name(), SparkTypes.unlimited(column.type())))
                        .toList(),
                all(bind(conditionsByRole.getOrDefault(role, List.of()), channels)));
        return new Rows(scan, channels);
    }

    /** Adds a channel that has a short exact key as a long decimal. */
    private static Rows withWidened(Rows rows, int key) {
        List<Expression> values = new ArrayList<>();
        rows.plan().types().forEach(type -> values.add(new Expression.Column(values.size(), type)));
        DataType wide =
                DataType.decimal(DataType.MAX_PRECISION, values.get(key).type().scale());
        values.add(new Expression.Cast(values.get(key), wide, false));
        List<@Nullable Source> channels = new ArrayList<>(rows.channels());
        channels.add(null);
        return new Rows(new ProjectExec(rows.plan(), values), channels);
    }

    private StarDefinition.Relation relation(int role) {
        return Objects.requireNonNull(row.roles().get(role).relation());
    }

    private List<Expression> bind(List<Expression> overFields, List<@Nullable Source> channels) {
        return overFields.stream()
                .map(expression -> Expressions.replaceColumns(expression, column -> {
                    FlatRow.Field field = row.fields().get(column.channel());
                    return new Expression.Column(
                            channels.indexOf(
                                    new Source(field.role(), field.column().id())),
                            column.type());
                }))
                .toList();
    }

    private static @Nullable Expression all(List<Expression> conditions) {
        if (conditions.size() > 1) {
            return new Expression.And(conditions);
        }
        return conditions.isEmpty() ? null : conditions.get(0);
    }
}
