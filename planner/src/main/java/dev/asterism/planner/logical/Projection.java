package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import java.util.List;

/** A relation as SQL sees it: fields in order, over the rows of a plan. Whoever uses a field evaluates it. */
public record Projection(LogicalPlan plan, List<Expression> fields) {
    /** The plan's own output. */
    public static Projection of(LogicalPlan plan) {
        return new Projection(plan, List.copyOf(plan.output()));
    }

    public Projection withPlan(LogicalPlan other) {
        return new Projection(other, fields);
    }

    Projection rebuild(LogicalPlan input, Substitution substitution) {
        return new Projection(input, substitution.read(fields));
    }
}
