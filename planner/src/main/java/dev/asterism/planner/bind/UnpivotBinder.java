package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.Unpivot;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Binds {@code UNPIVOT}: each row is repeated for each entry, and {@code CASE} picks that entry's name and values. */
final class UnpivotBinder {
    private final Binding binding;
    private final PlanBuilder plans;
    private final Unpivot unpivot;
    private final FromItem table;
    private final ExpressionBinder binder;

    /** The fields that became rows, by their index. */
    private final BitSet taken = new BitSet();

    private record Entry(String name, List<Expression> values) {}

    UnpivotBinder(Binding binding, Environment environment, Unpivot unpivot, FromItem table) {
        this.binding = binding;
        this.plans = binding.plans();
        this.unpivot = unpivot;
        this.table = table;
        this.binder = new ExpressionBinder(binding, new Scope(binding, table, environment), "UNPIVOT");
    }

    FromItem bind() {
        List<Entry> entries = unpivot.entries.stream().flatMap(this::entries).toList();
        if (entries.isEmpty()
                || entries.stream().anyMatch(entry -> entry.values().size() != unpivot.valueColumns.size())) {
            throw Problems.syntax("each entry of UNPIVOT needs " + unpivot.valueColumns.size() + " columns", unpivot);
        }
        SetCall series = new SetCall(
                "generate_series",
                List.of(Terms.bigint(0), Terms.bigint(entries.size() - 1L), Terms.bigint(1)),
                List.of(DataType.BIGINT));
        ExpandNode repeated = new SetCalls(plans).expand(table.plan(), List.of(series), false);
        Column number = plans.references.to(repeated.columns.get(0), false);

        List<Expression> values = new ArrayList<>();
        List<BoundQuery.Column> columns = new ArrayList<>();
        for (Field field : table.fields()) {
            if (!taken.get(field.index())) {
                values.add(binder.field(field, unpivot));
                columns.add(BoundQuery.Column.named(field.name(), true));
            }
        }
        values.add(pick(number, entries, entry -> new Literal(entry.name(), DataType.VARCHAR)));
        columns.add(BoundQuery.Column.named(unpivot.nameColumn, false));
        int first = values.size();
        for (String name : unpivot.valueColumns) {
            values.add(pick(number, entries, entry -> entry.values().get(values.size() - first)));
            columns.add(BoundQuery.Column.named(name, unpivot.keepsNulls));
        }
        Projection rows = plans.ids.materialize(plans.project(repeated, values), field -> field instanceof Case);
        List<Expression> present =
                rows.fields().stream().skip(first).map(Terms::notNull).toList();
        return FromItem.of(
                new BoundQuery(
                        unpivot.keepsNulls ? rows : rows.withPlan(new FilterNode(rows.plan(), present)), columns),
                null,
                binding);
    }

    private Stream<Entry> entries(SqlNode written) {
        if (Trees.isStar(written)) {
            return new SelectList(List.of(written), binder.scope())
                    .items().stream().map(item -> {
                        Field field = item.field();
                        take(field == null ? column(item.expression()) : field);
                        return new Entry(item.label(), List.of(item.operand(binder)));
                    });
        }
        List<SqlNode> parts = Trees.fields(Trees.withoutAlias(written));
        List<Expression> values = binder.operands(parts);
        String joined = parts.stream().map(part -> take(column(part))).collect(Collectors.joining("_"));
        return Stream.of(new Entry(
                written.getKind() == SqlKind.AS
                        ? ((SqlCall) written).<SqlIdentifier>operand(1).getSimple()
                        : joined,
                values));
    }

    private String take(Field field) {
        taken.set(field.index());
        return field.name();
    }

    /** The one column that an expression reads. */
    private Field column(SqlNode expression) {
        Set<Field> read = new HashSet<>();
        Trees.walk(expression, node -> {
            Field field = node instanceof SqlIdentifier name ? binder.scope().find(name) : null;
            if (field != null) {
                read.add(field);
            }
            return !Trees.isQuery(node);
        });
        if (read.size() != 1) {
            throw Problems.syntax("an expression of UNPIVOT must read exactly one column", expression);
        }
        return read.iterator().next();
    }

    private Expression pick(Column number, List<Entry> entries, Function<Entry, Expression> part) {
        List<Expression> results =
                binding.coercions().unify(entries.stream().map(part).toList(), "UNPIVOT", unpivot);
        List<Expression> conditions = IntStream.range(0, entries.size() - 1)
                .<Expression>mapToObj(entry -> new Comparison(Relation.EQUAL, number, Terms.bigint(entry)))
                .toList();
        return conditions.isEmpty() ? results.get(0) : binding.coercions().choose(conditions, results, unpivot);
    }
}
