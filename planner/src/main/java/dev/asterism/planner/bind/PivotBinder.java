package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Pivot;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBinaryStringLiteral;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code PIVOT} as two aggregations. The first groups by the axes too, and computes each aggregate once. The second
 * moves its results into their columns, so the number of columns costs nothing for each row of the table.
 */
final class PivotBinder {
    private final Binding binding;
    private final PlanBuilder plans;
    private final Environment environment;
    private final Pivot pivot;
    private final List<Pivot.Measure> measures;
    private final List<SqlNode> axes;

    /** The values of the axes that one set of columns is for. */
    private record Heading(List<Expression> values, List<String> names) {
        Heading and(Heading other) {
            return new Heading(Columns.concat(values, other.values), Columns.concat(names, other.names));
        }
    }

    PivotBinder(Binding binding, Environment environment, Pivot pivot) {
        this.binding = binding;
        this.plans = binding.plans();
        this.environment = environment;
        this.pivot = pivot;
        FunctionCall count = new FunctionCall(
                "count",
                List.of(),
                List.of(FunctionCall.Modifier.STAR),
                SqlNodeList.EMPTY,
                null,
                null,
                pivot.getParserPosition());
        this.measures = pivot.measures.isEmpty() ? List.of(new Pivot.Measure(count, "count", false)) : pivot.measures;
        this.axes =
                pivot.axes.stream().flatMap(axis -> axis.expressions().stream()).toList();
    }

    FromItem bind(FromItem table) {
        List<FunctionCall> aggregates = aggregates();
        List<SqlNode> groups = pivot.groups.isEmpty() ? unusedColumns(table) : pivot.groups;
        BoundQuery grouped = group(table, Columns.concat(groups, axes), aggregates);
        FromItem cells = FromItem.of(grouped, null, binding);
        List<Column> axisValues = cells.row().subList(groups.size(), groups.size() + axes.size());
        List<Heading> headings = headings(cells.plan(), axisValues);

        List<Definition<AggregateCall>> picks = new ArrayList<>();
        for (Heading heading : headings) {
            Expression isUnder = isUnder(heading, axisValues);
            for (Expression result : grouped.rows().fields().subList(groups.size() + axes.size(), cells.width())) {
                picks.add(new Definition<>(
                        plans.ids.create(result.type()),
                        new AggregateCall("any_value", List.of(result), false, isUnder, List.of(), result.type())));
            }
        }
        List<Definition<Expression>> keys = grouped.rows().first(groups.size()).fields().stream()
                .map(plans.ids::define)
                .toList();

        List<Expression> values = new ArrayList<>();
        List<BoundQuery.Column> columns = new ArrayList<>(grouped.columns().subList(0, groups.size()));
        keys.forEach(key -> values.add(plans.references.to(key.column(), true)));
        Iterator<Definition<AggregateCall>> picked = picks.iterator();
        for (Heading heading : headings) {
            Scope scope = Scope.empty(binding, environment);
            aggregates.forEach(
                    call -> scope.precompute(call, cell(call, picked.next().column())));
            for (Pivot.Measure measure : measures) {
                values.add(new ExpressionBinder(binding, scope, "PIVOT").bind(measure.expression()));
                columns.add(BoundQuery.Column.named(name(heading, measure), true));
            }
        }
        if (columns.isEmpty()) {
            throw Problems.at(SqlState.UNDEFINED_COLUMN, "the PIVOT has no column", pivot);
        }
        return FromItem.of(
                new BoundQuery(plans.project(new AggregateNode(cells.plan(), keys, picks, null), values), columns),
                null,
                binding);
    }

    private List<FunctionCall> aggregates() {
        List<FunctionCall> aggregates = new ArrayList<>();
        for (Pivot.Measure measure : measures) {
            if (!aggregates.addAll(AggregateCalls.findIn(List.of(measure.expression())))) {
                throw Problems.at(
                        SqlState.GROUPING_ERROR, "a measure of PIVOT needs an aggregate", measure.expression());
            }
        }
        return aggregates;
    }

    private List<SqlNode> unusedColumns(FromItem table) {
        List<SqlNode> users = Columns.concat(
                axes, measures.stream().map(Pivot.Measure::expression).toList());
        return table.fields().stream()
                .filter(field -> users.stream().noneMatch(user -> GroupBinder.mentions(user, field)))
                .<SqlNode>map(field -> new SqlIdentifier(field.name(), pivot.getParserPosition()))
                .toList();
    }

    /** The keys and then the aggregates, for each group. */
    private BoundQuery group(FromItem table, List<SqlNode> keys, List<FunctionCall> aggregates) {
        SqlParserPos position = pivot.getParserPosition();
        SqlSelect select = Trees.selectAll(null, null, position);
        select.setSelectList(new SqlNodeList(
                Stream.<SqlNode>concat(keys.stream(), aggregates.stream()).toList(), position));
        select.setGroupBy(new SqlNodeList(
                IntStream.range(0, keys.size())
                        .mapToObj(key -> AllOutputs.position(key, pivot))
                        .toList(),
                position));
        return new SelectBinder(binding, select, OrderClause.NONE, environment).bind(table);
    }

    private List<Heading> headings(PlanNode cells, List<Column> axisValues) {
        List<Heading> headings = List.of(new Heading(List.of(), List.of()));
        int first = 0;
        for (Pivot.Axis axis : pivot.axes) {
            List<Column> own =
                    axisValues.subList(first, first + axis.expressions().size());
            List<Heading> entries = axis.entries().isEmpty() ? found(cells, own) : listed(axis);
            Limit.COLUMNS.check((long) headings.size() * entries.size() * measures.size());
            headings = headings.stream()
                    .flatMap(heading -> entries.stream().map(heading::and))
                    .toList();
            first += own.size();
        }
        return headings;
    }

    /** The values other than NULL that an axis has, in their order. The columns depend on them, so they are read now. */
    private List<Heading> found(PlanNode cells, List<Column> axis) {
        List<Expression> values = plans.references.values(axis);
        Projection rows = plans.distinct(new Projection(
                FilterNode.of(cells, values.stream().map(Terms::notNull).toList()), values));
        List<AggregateCall.Ordering> order = rows.fields().stream()
                .map(value -> new AggregateCall.Ordering(value, false, false))
                .toList();
        PlanNode sorted = new SortNode(rows.plan(), order, null, Terms.bigint(Limit.COLUMNS.most() + 1L));
        List<Expression> texts = rows.fields().stream()
                .map(value -> Terms.cast(value, DataType.VARCHAR))
                .toList();
        List<Heading> headings = new ArrayList<>();
        for (List<@Nullable Object> row : binding.stages()
                .runNow(new Projection(sorted, Columns.concat(rows.fields(), texts)), "PIVOT without IN", pivot)) {
            headings.add(new Heading(
                    IntStream.range(0, axis.size())
                            .<Expression>mapToObj(
                                    i -> new Literal(row.get(i), axis.get(i).type()))
                            .toList(),
                    row.stream().skip(axis.size()).map(String::valueOf).toList()));
        }
        return headings;
    }

    private List<Heading> listed(Pivot.Axis axis) {
        List<Heading> headings = new ArrayList<>();
        Set<List<Expression>> seen = new HashSet<>();
        for (SqlNode entry : axis.entries()) {
            List<SqlNode> written = Trees.fields(Trees.withoutAlias(entry));
            if (written.size() != axis.expressions().size()) {
                throw Problems.syntax(
                        "the entry of PIVOT needs " + axis.expressions().size() + " values", entry);
            }
            List<Expression> values = written.stream().map(this::constant).toList();
            if (!seen.add(values)) {
                throw Problems.at(SqlState.DUPLICATE_COLUMN, "PIVOT has this value twice", entry);
            }
            headings.add(new Heading(
                    values,
                    entry.getKind() == SqlKind.AS
                            ? List.of(
                                    ((SqlCall) entry).<SqlIdentifier>operand(1).getSimple())
                            : written.stream().map(PivotBinder::text).toList()));
        }
        return headings;
    }

    /** A bare name is text. */
    private Expression constant(SqlNode value) {
        if (Trees.isStar(value)) {
            throw Problems.syntax("a value must stand here", value);
        }
        return ConstantBinder.bind(
                binding,
                value instanceof SqlIdentifier name && name.isSimple()
                        ? SqlLiteral.createCharString(name.getSimple(), name.getParserPosition())
                        : value,
                "the values of PIVOT");
    }

    private static String text(SqlNode value) {
        if (value instanceof TypeCast cast) {
            return text(cast.operand());
        }
        if (value instanceof SqlLiteral literal && !(literal instanceof SqlBinaryStringLiteral)) {
            return Objects.toString(Trees.valueOf(literal).value(), "NULL");
        }
        if (value instanceof SqlIdentifier name) {
            return name.getSimple();
        }
        throw Problems.syntax("a value of PIVOT that is no literal needs an alias", value);
    }

    private Expression isUnder(Heading heading, List<Column> axisValues) {
        ComparisonBinder comparisons =
                new ComparisonBinder(new ExpressionBinder(binding, Scope.empty(binding, environment), "PIVOT"));
        return plans.finish(Terms.and(IntStream.range(0, axisValues.size())
                .mapToObj(i -> comparisons.compare(
                        Relation.NOT_DISTINCT,
                        axisValues.get(i),
                        heading.values().get(i),
                        pivot))
                .toList()));
    }

    /** A cell that has no rows holds the aggregate's value over none. */
    private Expression cell(FunctionCall aggregate, Column picked) {
        Column value = plans.references.to(picked, true);
        return AggregateCatalog.isCount(aggregate.name())
                ? new Coalesce(List.of(value, Terms.bigint(0)), DataType.BIGINT)
                : value;
    }

    private String name(Heading heading, Pivot.Measure measure) {
        boolean namesMeasure =
                measures.size() > 1 || measure.aliased() || heading.names().isEmpty();
        return String.join(
                "_", namesMeasure ? Columns.concat(heading.names(), List.of(measure.name())) : heading.names());
    }
}
