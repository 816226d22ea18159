package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import java.util.List;

/** A relation as SQL sees it: fields in order, over the rows of a plan. Whoever uses a field evaluates it. */
public record Projection(PlanNode plan, List<Expression> fields) {
    /** The plan's own output. */
    public static Projection of(PlanNode plan) {
        return new Projection(plan, List.copyOf(plan.output()));
    }

    public Projection withPlan(PlanNode other) {
        return new Projection(other, fields);
    }

    /** The same rows with only their first fields. */
    public Projection first(int count) {
        return new Projection(plan, fields.subList(0, count));
    }

    Projection rebuild(PlanNode input, Substitution substitution) {
        return new Projection(input, substitution.read(fields));
    }
}
