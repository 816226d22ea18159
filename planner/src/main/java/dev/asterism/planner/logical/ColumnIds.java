package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.limit.Watch;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Hands out the column ids of one statement. */
public final class ColumnIds {
    /** What the trees of all phases take for a node. */
    private static final int NODE_BYTES = 500;

    private int next;

    public Column create(DataType type) {
        return new Column(next++, type);
    }

    public List<Column> create(List<DataType> types) {
        return types.stream().map(this::create).toList();
    }

    public Definition<Expression> define(Expression value) {
        return new Definition<>(create(value.type()), value);
    }

    /** The same rows with a column for each field that the test picks, computed here and once. */
    public Projection materialize(Projection projection, Predicate<Expression> wanted) {
        List<Definition<Expression>> computed = new ArrayList<>();
        List<Expression> fields = new ArrayList<>();
        for (Expression field : projection.fields()) {
            if (wanted.test(field)) {
                Definition<Expression> definition = define(field);
                computed.add(definition);
                fields.add(definition.column());
            } else {
                fields.add(field);
            }
        }
        return new Projection(ComputeNode.of(projection.plan(), computed), fields);
    }

    /** A second instance of a relation, in which every column that it defines has a new id. */
    public Projection copy(Projection projection) {
        Map<Integer, Column> renamed = new HashMap<>();
        Substitution renaming = new Substitution(
                expression -> Columns.replace(expression, renamed),
                column -> renamed.computeIfAbsent(column.channel(), id -> create(column.type())));
        return projection.rebuild(copy(projection.plan(), renaming), renaming);
    }

    private static PlanNode copy(PlanNode plan, Substitution renaming) {
        Watch.hold(NODE_BYTES);
        return plan.rebuild(
                plan.inputs().stream().map(input -> copy(input, renaming)).toList(), renaming);
    }
}
