package dev.asterism.planner.translate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.decorrelate.DependentJoins;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SeriesNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.storage.error.AsterismException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;

/** Translates joins, lateral ones and those with subqueries in their conditions included. */
final class JoinTranslator {
    private final RelationTranslator relations;

    JoinTranslator(RelationTranslator relations) {
        this.relations = relations;
    }

    Projection join(Join rel) {
        JoinRelType type = rel.getJoinType();
        Projection left = side(rel.getLeft(), type.generatesNullsOnLeft());
        Projection right = side(rel.getRight(), type.generatesNullsOnRight());
        List<Expression> both = Columns.concat(left.fields(), right.fields());
        relations.bind(rel.getVariablesSet(), both);
        JoinKind kind = kind(type);
        LogicalPlan first = type == JoinRelType.RIGHT ? right.plan() : left.plan();
        LogicalPlan second = type == JoinRelType.RIGHT ? left.plan() : right.plan();
        LogicalPlan joined;
        if (kind == JoinKind.INNER) {
            joined = relations.filter(
                    new Projection(new JoinNode(kind, first, second, List.of()), both), rel.getCondition());
        } else if (kind != JoinKind.FULL && RelationTranslator.hasSubquery(rel.getCondition())) {
            joined = lateral(kind, first, relations.filter(new Projection(second, both), rel.getCondition()));
        } else {
            RowScope scope = new RowScope(relations, both, List.of(first, second));
            List<Expression> conditions = Conditions.split(scope.translator().expression(rel.getCondition()));
            joined = new JoinNode(kind, scope.input(0), scope.input(1), conditions);
        }
        return new Projection(joined, type.projectsRight() ? both : left.fields());
    }

    Projection correlate(Correlate rel) {
        JoinRelType type = rel.getJoinType();
        Projection left = relations.relation(rel.getLeft());
        relations.bind(Set.of(rel.getCorrelationId()), left.fields());
        Projection right = side(rel.getRight(), type.generatesNullsOnRight());
        return new Projection(
                lateral(kind(type), left.plan(), right.plan()),
                type.projectsRight() ? Columns.concat(left.fields(), right.fields()) : left.fields());
    }

    private LogicalPlan lateral(JoinKind kind, LogicalPlan left, LogicalPlan right) {
        if (kind == JoinKind.INNER && right instanceof SeriesNode series && ValuesNode.isUnit(series.input())) {
            return series.withInputs(List.of(left));
        }
        DependentJoins joins = relations.dependentJoins(left);
        joins.join(kind, right, List.of(), null);
        return joins.plan();
    }

    /** The fields of a side that an outer join pads are computed below it, or they would not become NULL. */
    private Projection side(RelNode rel, boolean padded) {
        Projection side = relations.relation(rel);
        if (!padded) {
            return side;
        }
        BitSet own = side.plan().outputIds();
        return relations
                .ids()
                .materialize(side, field -> !(field instanceof Column column && own.get(column.channel())));
    }

    /** A right join is a left join of the exchanged sides. */
    private static JoinKind kind(JoinRelType type) {
        return switch (type) {
            case INNER -> JoinKind.INNER;
            case LEFT, RIGHT -> JoinKind.LEFT;
            case FULL -> JoinKind.FULL;
            case SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.ANTI;
            default -> throw AsterismException.unsupported(type + " JOIN");
        };
    }
}
