package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.Substitution;
import java.util.ArrayList;
import java.util.List;

/**
 * Marks the calls and casts of a view or a policy, so that their failures quote no value. They may run on rows and columns
 * that the reader may not see. The mark goes with each wherever the optimizer moves it, and the reader's own have none.
 */
final class Concealer {
    private final SharedPlans shared;
    private final int firstShared;

    /** It is made before the text is bound, so that it knows which shared plans came of that text. */
    Concealer(PlanBuilder plans) {
        this.shared = plans.shared;
        this.firstShared = shared.count();
    }

    /** The source is what a failure will name, such as {@code view "sales"}. */
    Projection conceal(Projection rows, String source) {
        for (int id = firstShared; id < shared.count(); id++) {
            shared.replace(id, marked(shared.get(id), source));
        }
        return new Projection(marked(rows.plan(), source), marked(rows.fields(), source));
    }

    private static PlanNode marked(PlanNode plan, String source) {
        List<PlanNode> inputs = plan.inputs();
        inputs.replaceAll(input -> marked(input, source));
        if (plan instanceof ExpandNode expand) {
            List<SetCall> calls = expand.calls.stream()
                    .map(call -> new SetCall(call.function(), marked(call.arguments(), source), call.columns(), source))
                    .toList();
            return new ExpandNode(inputs.get(0), calls, expand.columns, expand.keepsEmpty);
        }
        return plan.rebuild(inputs, Substitution.reading(expression -> marked(expression, source)));
    }

    private static List<Expression> marked(List<Expression> expressions, String source) {
        List<Expression> marked = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            marked.add(marked(expression, source));
        }
        return List.copyOf(marked);
    }

    private static Expression marked(Expression expression, String source) {
        List<Expression> operands = marked(expression.operands(), source);
        if (expression instanceof Call call) {
            return new Call(call.function(), operands, call.type(), source);
        }
        return expression instanceof Cast cast
                ? new Cast(operands.get(0), cast.type(), cast.assignment(), source)
                : expression.withOperands(operands);
    }
}
