package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.List;

/** Keeps a statement's errors from telling of the rows below a barrier that hides them, and costs nothing where none can. */
public final class HiddenRows {
    private HiddenRows() {}

    /**
     * Whether a condition may be tested on hidden rows. It may have constant parts that can fail, such as a date's text.
     * Those are evaluated before the run, since failing only once a hidden row reaches them would tell of that row.
     */
    static boolean mayTest(Expression condition, Planning planning) {
        List<Expression> constants = new ArrayList<>();
        if (Terms.failsOnSomeRows(condition) || !addFailingConstants(condition, constants)) {
            return false;
        }
        constants.forEach(planning::evaluateFirst);
        return true;
    }

    /** False if one stands in a branch, where evaluating it first would raise an error that was guarded against. */
    private static boolean addFailingConstants(Expression expression, List<Expression> constants) {
        if (!Evaluators.canFail(expression)) {
            return true;
        } else if (Terms.isConstant(expression)) {
            return constants.add(expression);
        }
        boolean branches = expression instanceof Expression.Case
                || expression instanceof Expression.Coalesce
                || expression instanceof Expression.Or;
        return !branches && expression.operands().stream().allMatch(operand -> addFailingConstants(operand, constants));
    }

    /** Once conditions have their places, drops the barriers that hold nothing back, so that lookups and stars form as usual. */
    public static PlanNode withoutIdleBarriers(PlanNode plan) {
        if (!Plans.anyNode(plan, BarrierNode::hidesRows)) {
            return plan;
        }
        // These are the nodes that the order of joins and stars may still move.
        boolean movable = plan instanceof FilterNode || plan instanceof JoinNode || plan instanceof ComputeNode;
        if (movable && !plan.expressions().stream().allMatch(Terms::isHarmless)) {
            return plan;
        }
        return BarrierNode.hidesRows(plan)
                ? withoutIdleBarriers(plan.input())
                : plan.mapInputs(HiddenRows::withoutIdleBarriers);
    }
}
