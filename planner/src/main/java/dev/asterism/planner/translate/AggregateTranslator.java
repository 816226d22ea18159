package dev.asterism.planner.translate;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.planner.algebra.CatalogAggregate;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Translates an aggregation. {@code GROUPING} is worked out from the position of each row's grouping set. */
final class AggregateTranslator {
    private AggregateTranslator() {}

    static Projection translate(Aggregate rel, Projection input, ColumnIds ids) {
        List<Definition<Expression>> keys = rel.getGroupSet().asList().stream()
                .map(input.fields()::get)
                .map(ids::define)
                .toList();
        AggregateNode.GroupingSets grouping = rel.getGroupSets().equals(List.of(rel.getGroupSet()))
                ? null
                : new AggregateNode.GroupingSets(
                        rel.getGroupSets().stream()
                                .map(set -> set.asList().stream()
                                        .map(rel.getGroupSet()::indexOf)
                                        .toList())
                                .toList(),
                        ids.create(DataType.INTEGER));
        List<Expression> fields = new ArrayList<>(Definition.columns(keys));
        Map<AggregateCall, Column> columns = new LinkedHashMap<>();
        for (org.apache.calcite.rel.core.AggregateCall call : rel.getAggCallList()) {
            fields.add(
                    call.getAggregation().getName().equals(CatalogAggregate.GROUPING)
                            ? grouping(call.getArgList(), rel.getGroupSets(), grouping)
                            : columns.computeIfAbsent(call(call, input.fields()), each -> ids.create(each.type())));
        }
        List<Definition<AggregateCall>> calls = new ArrayList<>();
        columns.forEach((call, column) -> calls.add(new Definition<>(column, call)));
        return new Projection(new AggregateNode(input.plan(), keys, calls, grouping), fields);
    }

    private static AggregateCall call(org.apache.calcite.rel.core.AggregateCall call, List<Expression> fields) {
        List<Expression> arguments = call.getArgList().stream().map(fields::get).toList();
        String name = call.getAggregation().getName().toLowerCase(Locale.ROOT);
        Signature signature = AggregateCatalog.resolve(name, Expressions.types(arguments));
        return new AggregateCall(
                signature.name(),
                ExpressionTranslator.castEach(arguments, signature.parameters()),
                call.isDistinct(),
                call.hasFilter() ? ExpressionTranslator.cast(fields.get(call.filterArg), DataType.BOOLEAN) : null,
                order(call.getCollation(), fields),
                signature.result());
    }

    private static Expression grouping(
            List<Integer> arguments, List<ImmutableBitSet> sets, AggregateNode.@Nullable GroupingSets grouping) {
        List<Expression> branches = new ArrayList<>();
        for (int position = 0; position < sets.size(); position++) {
            long absent = 0;
            for (int argument : arguments) {
                absent = absent << 1 | (sets.get(position).get(argument) ? 0 : 1);
            }
            if (grouping != null && absent != 0) {
                Literal set = new Literal((long) position, DataType.INTEGER);
                branches.add(new Comparison(Relation.EQUAL, grouping.position(), set));
                branches.add(new Literal(absent, DataType.INTEGER));
            }
        }
        branches.add(new Literal(0L, DataType.INTEGER));
        return Simplifier.simplifyRoot(new Case(branches, DataType.INTEGER));
    }

    static List<Ordering> order(RelCollation collation, List<Expression> fields) {
        return collation.getFieldCollations().stream()
                .map(key -> ordering(fields.get(key.getFieldIndex()), key.getDirection(), key.nullDirection))
                .toList();
    }

    /** NULL is the largest value unless the query says where it goes. */
    static Ordering ordering(
            Expression value, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
        boolean nullsFirst = nulls == RelFieldCollation.NullDirection.UNSPECIFIED
                ? direction.isDescending()
                : nulls == RelFieldCollation.NullDirection.FIRST;
        return new Ordering(value, direction.isDescending(), nullsFirst);
    }
}
