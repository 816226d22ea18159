package dev.asterism.planner.star;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.StarNode;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One star, growing by the links of a chain from the fact upwards. */
final class StarBuilder {
    /** An arm of this many rows may take in a further join, however few facts would have reached that join. */
    private static final double SMALL_ARM = 20_000;

    private final PlanNode fact;
    private final BitSet factColumns;
    private final Estimator estimator;
    private final List<StarNode.Arm> arms = new ArrayList<>();
    private final List<Expression> filter = new ArrayList<>();

    StarBuilder(PlanNode fact, Estimator estimator) {
        this.fact = fact;
        this.factColumns = fact.outputIds();
        this.estimator = estimator;
    }

    /** Takes in a join or a filter, if it fits. */
    boolean add(PlanNode link) {
        BitSet available = new StarNode(fact, arms).outputIds();
        if (link instanceof JoinNode join) {
            return join.mark == null
                    && Columns.readsOnly(
                            Terms.and(join.conditions),
                            Columns.union(available, join.right().outputIds()))
                    && (addArm(join) || extendArm(join));
        }
        return Columns.readsOnly(Terms.and(link.expressions()), available) && filter.addAll(link.expressions());
    }

    /** The star with its filter, or just the fact when nothing fitted. */
    PlanNode build() {
        return FilterNode.of(arms.isEmpty() ? fact : new StarNode(fact, List.copyOf(arms)), filter);
    }

    boolean hasArms() {
        return !arms.isEmpty();
    }

    /** Why a join cannot be an arm, given the columns that it needs; null when it can. */
    @Nullable
    String obstacle(JoinNode join) {
        JoinCondition condition = onFact(join);
        boolean selectsOnly = join.kind == JoinKind.SEMI || join.kind == JoinKind.ANTI;
        if (join.mark != null) {
            return "its result is used as a value";
        } else if (condition.keys().isEmpty()) {
            return "it has no equality with the fact table";
        } else if (!condition.keys().stream().allMatch(JoinCondition.Key::isAligned)) {
            return "its keys differ in type";
        } else if (join.kind != JoinKind.INNER && !condition.residual().isEmpty()) {
            return "its condition has more than keys";
        }
        return selectsOnly || isDimension(estimator.of(join.right()), condition) ? null : "its keys seem to repeat";
    }

    /**
     * Sketches are of single columns, so several columns of any large table look like its key, and so does a function of its
     * key. If such keys do repeat, only an ordinary join can index the rest of its condition.
     */
    private boolean isDimension(Profile side, JoinCondition condition) {
        return side.isUniqueOn(condition.rightKeys())
                && (condition.residual().isEmpty()
                        || condition.rightKeys().stream().allMatch(Column.class::isInstance))
                && (condition.keys().size() == 1
                        || side.scannedRows()
                                <= Math.max(SMALL_ARM, estimator.of(fact).scannedRows()));
    }

    private JoinCondition onFact(JoinNode join) {
        return JoinCondition.of(join.conditions, factColumns, join.right().outputIds());
    }

    /** What an inner join asks beyond its keys on the fact becomes part of the star's filter. */
    private boolean addArm(JoinNode join) {
        if (obstacle(join) != null) {
            return false;
        }
        JoinCondition condition = onFact(join);
        arms.add(new StarNode.Arm(Plans.name(join.right()), join.kind, join.right(), condition.keys()));
        filter.addAll(condition.residual());
        return true;
    }

    /** A join to one inner arm alone is that arm's snowflake. */
    private boolean extendArm(JoinNode join) {
        for (int i = 0; i < arms.size(); i++) {
            StarNode.Arm arm = arms.get(i);
            JoinNode extended = join.with(arm.plan(), join.right(), join.conditions);
            BitSet columns = Columns.union(arm.plan().outputIds(), join.right().outputIds());
            if (arm.kind() == JoinKind.INNER
                    && Columns.readsOnly(Terms.and(join.conditions), columns)
                    && !extended.split().keys().isEmpty()
                    && isCheapSnowflake(extended, arm, join)) {
                arms.set(i, arm.withPlan(extended));
                return true;
            }
        }
        return false;
    }

    private boolean isCheapSnowflake(JoinNode extended, StarNode.Arm arm, JoinNode original) {
        return estimator.of(arm.plan()).rows()
                        <= Math.max(SMALL_ARM, estimator.of(original.left()).rows())
                && estimator.of(extended).isUniqueOn(arm.condition().rightKeys());
    }
}
