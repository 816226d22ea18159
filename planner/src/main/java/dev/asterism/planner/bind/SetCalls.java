package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Turns set-returning calls into nodes. In a select list they run after the aggregates and windows. Those that are
 * nested equally deep stand side by side, and equal calls are one.
 */
final class SetCalls {
    private final PlanBuilder plans;
    private final References references;

    SetCalls(PlanBuilder plans) {
        this.plans = plans;
        this.references = plans.references;
    }

    /** The rows of calls whose arguments are bound and have no such call. */
    ExpandNode expand(PlanNode input, List<SetCall> bound, boolean numbered) {
        Projection arguments = plans.project(
                input, bound.stream().flatMap(call -> call.arguments().stream()).toList());
        List<SetCall> calls = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        int first = 0;
        for (SetCall call : bound) {
            int end = first + call.arguments().size();
            calls.add(
                    new SetCall(call.function(), List.copyOf(arguments.fields().subList(first, end)), call.columns()));
            columns.addAll(plans.ids.create(call.columns()));
            first = end;
        }
        if (numbered) {
            columns.add(plans.ids.create(DataType.BIGINT));
        }
        return new ExpandNode(arguments.plan(), calls, columns, false);
    }

    /** Fields over a plan, of which some have set-returning calls. */
    Projection project(PlanNode input, List<Expression> bound) {
        Set<Expression> windows = new LinkedHashSet<>();
        Set<Expression> innermost = new LinkedHashSet<>();
        bound.forEach(field -> collect(field, windows, innermost));
        Map<Expression, Expression> computed = new HashMap<>();
        Projection windowed = plans.project(input, List.copyOf(windows));
        for (Expression window : windows) {
            computed.put(window, references.to(windowed.fields().get(computed.size()), true));
        }
        Positions<SetCall> calls = new Positions<>();
        Map<Expression, Integer> callOfUse = new HashMap<>();
        for (Expression use : innermost) {
            References.SetColumn column = columnOf(use);
            callOfUse.put(
                    use,
                    calls.place(new SetCall(column.function(), replace(use.operands(), computed), column.columns())));
        }
        ExpandNode rows = expand(windowed.plan(), calls, false);
        for (Expression use : innermost) {
            int first = calls.subList(0, Objects.requireNonNull(callOfUse.get(use))).stream()
                    .mapToInt(call -> call.columns().size())
                    .sum();
            computed.put(
                    use, references.to(rows.columns.get(first + columnOf(use).position()), true));
        }
        return plans.project(rows, replace(bound, computed));
    }

    private References.SetColumn columnOf(Expression use) {
        return (References.SetColumn) Objects.requireNonNull(references.deferred(use));
    }

    /** Finds the windows and the calls that have no such call within them. Returns whether the expression has one. */
    private boolean collect(Expression expression, Set<Expression> windows, Set<Expression> innermost) {
        boolean hasSet = false;
        for (Expression operand : expression.operands()) {
            hasSet |= collect(operand, windows, innermost);
        }
        References.Deferred deferred = references.deferred(expression);
        if (!hasSet && deferred instanceof References.Windowed) {
            windows.add(expression);
        } else if (!hasSet && deferred instanceof References.SetColumn) {
            innermost.add(expression);
            return true;
        }
        return hasSet;
    }

    private static List<Expression> replace(List<Expression> expressions, Map<Expression, Expression> computed) {
        List<Expression> replaced = new ArrayList<>();
        for (Expression expression : expressions) {
            Expression known = computed.get(expression);
            replaced.add(known != null ? known : expression.withOperands(replace(expression.operands(), computed)));
        }
        return replaced;
    }
}
