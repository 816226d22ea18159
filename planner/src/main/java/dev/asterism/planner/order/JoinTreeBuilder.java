package dev.asterism.planner.order;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts two trees of a graph together, with the conditions that they complete. */
final class JoinTreeBuilder {
    private final JoinGraph graph;
    private final Estimator estimator;

    JoinTreeBuilder(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        this.estimator = estimator;
    }

    JoinTree leaf(int relation) {
        PlanNode plan = graph.relations().get(relation);
        BitSet relations = new BitSet();
        relations.set(relation);
        return new JoinTree(
                plan, relations, plan.outputIds(), graph.neighbours(relation), relation, estimator.of(plan), 0);
    }

    /** The join of two trees in either order; null when it is not allowed, or is a product that can be avoided. */
    @Nullable
    JoinTree join(JoinTree first, JoinTree second) {
        JoinGraph.Attachment firstAttachment = attachment(first);
        JoinGraph.Attachment secondAttachment = attachment(second);
        if (secondAttachment != null) {
            return firstAttachment == null ? attach(first, second, secondAttachment) : null;
        } else if (firstAttachment != null) {
            return attach(second, first, firstAttachment);
        } else if (!first.neighbours().intersects(second.relations()) && !first.isClosed() && !second.isClosed()) {
            return null;
        }
        List<Expression> conditions = Columns.concat(equalities(first, second), completed(first, second));
        return build(new JoinNode(JoinKind.INNER, first.plan(), second.plan(), conditions), first, second, List.of());
    }

    /** False for a product that other joins may first make smaller. */
    boolean belongTogether(JoinTree first, JoinTree second) {
        return attachment(second) != null
                || first.neighbours().intersects(second.relations())
                || (first.isClosed() && second.isClosed());
    }

    private JoinGraph.@Nullable Attachment attachment(JoinTree tree) {
        return tree.relations().cardinality() == 1 ? graph.attachment(tree.driver()) : null;
    }

    private @Nullable JoinTree attach(JoinTree left, JoinTree right, JoinGraph.Attachment attachment) {
        if (!Columns.contains(left.relations(), attachment.requires())) {
            return null;
        }
        JoinNode join = attachment.join();
        return build(join.with(left.plan(), right.plan(), join.conditions), left, right, completed(left, right));
    }

    private JoinTree build(JoinNode join, JoinTree left, JoinTree right, List<Expression> filter) {
        JoinCondition condition = JoinCondition.of(join.conditions, left.columns(), right.columns());
        Column mark = join.mark;
        boolean swap = mark == null && JoinCosts.buildsLeft(join.kind, left.profile(), right.profile(), condition);
        Profile joined = swap && join.kind == JoinKind.INNER
                ? estimator.join(join.kind, right.profile(), left.profile(), condition.swapped())
                : estimator.join(join.kind, left.profile(), right.profile(), condition);
        return new JoinTree(
                FilterNode.of(swap ? join.swapped() : join, filter),
                Columns.union(left.relations(), right.relations()),
                Columns.union(left.columns(), mark == null ? right.columns() : Columns.ids(mark)),
                Columns.union(left.neighbours(), right.neighbours()),
                swap ? right.driver() : left.driver(),
                estimator.filter(joined, filter),
                left.cost()
                        + right.cost()
                        + JoinCosts.cost(left.profile(), right.profile(), condition, joined, mark == null));
    }

    private List<Expression> equalities(JoinTree first, JoinTree second) {
        List<Expression> equalities = new ArrayList<>();
        for (JoinGraph.EqualColumns equal : graph.equalColumns()) {
            if (equal.relations().intersects(first.relations())
                    && equal.relations().intersects(second.relations())) {
                equalities.add(new Comparison(Relation.EQUAL, member(equal, first), member(equal, second)));
            }
        }
        return equalities;
    }

    /** The driver's column is preferred, since a key on it can filter the scan and make an arm of a star. */
    private Column member(JoinGraph.EqualColumns equal, JoinTree tree) {
        Column found = equal.ofRelation().get(tree.driver());
        for (int i = 0; found == null; i++) {
            Column column = equal.columns().get(i);
            found = tree.relations().get(graph.relationOf(column)) ? column : null;
        }
        return found;
    }

    private List<Expression> completed(JoinTree first, JoinTree second) {
        BitSet both = Columns.union(first.relations(), second.relations());
        List<Expression> completed = new ArrayList<>();
        for (JoinGraph.Condition condition : graph.conditions()) {
            if (Columns.contains(both, condition.relations())
                    && !isApplied(condition, first)
                    && !isApplied(condition, second)) {
                completed.add(condition.expression());
            }
        }
        return completed;
    }

    /** A condition on an attachment alone waits for its join, which may pad it with NULLs. */
    private static boolean isApplied(JoinGraph.Condition condition, JoinTree tree) {
        return tree.relations().cardinality() > 1 && Columns.contains(tree.relations(), condition.relations());
    }
}
