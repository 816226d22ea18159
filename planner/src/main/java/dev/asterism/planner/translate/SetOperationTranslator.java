package dev.asterism.planner.translate;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;

/** Translates {@code UNION} to a concatenation, and {@code INTERSECT} and {@code EXCEPT} to semi and anti joins. */
final class SetOperationTranslator {
    private final ColumnIds ids;

    SetOperationTranslator(ColumnIds ids) {
        this.ids = ids;
    }

    /** The inputs have the types of the result. */
    Projection translate(SetOp rel, List<Projection> inputs) {
        Projection rows = inputs.get(0);
        if (rel.kind == SqlKind.UNION) {
            rows = union(inputs);
        } else {
            JoinKind kind = rel.kind == SqlKind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
            for (Projection other : inputs.subList(1, inputs.size())) {
                Projection left = rel.all ? numberCopies(rows) : rows;
                Projection right = rel.all ? numberCopies(other) : other;
                rows = rows.withPlan(new JoinNode(
                        kind, left.plan(), right.plan(), Terms.notDistinct(left.fields(), right.fields())));
            }
        }
        return rel.all ? rows : distinct(rows);
    }

    private Projection union(List<Projection> inputs) {
        List<Column> output = ids.create(Expressions.types(inputs.get(0).fields()));
        List<Projection> branches = new ArrayList<>();
        for (Projection input : inputs) {
            if (input.plan() instanceof UnionNode nested && input.fields().equals(nested.output())) {
                branches.addAll(nested.branches());
            } else {
                branches.add(input);
            }
        }
        boolean constant = branches.stream()
                .allMatch(branch -> ValuesNode.isUnit(branch.plan())
                        && Columns.ids(branch.fields()).isEmpty());
        return Projection.of(
                constant
                        ? new ValuesNode(
                                output,
                                branches.stream().map(Projection::fields).toList())
                        : new UnionNode(branches, output));
    }

    /** With {@code ALL}, the nth copy of a row meets the nth copy on the other side. */
    private Projection numberCopies(Projection rows) {
        Column number = ids.create(DataType.BIGINT);
        return new Projection(
                WindowNode.rowNumber(rows.plan(), rows.fields(), List.of(), number),
                Columns.concat(rows.fields(), List.of(number)));
    }

    private Projection distinct(Projection rows) {
        return Projection.of(new AggregateNode(
                rows.plan(), rows.fields().stream().map(ids::define).toList(), List.of(), null));
    }
}
