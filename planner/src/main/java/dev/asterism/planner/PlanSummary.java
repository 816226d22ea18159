package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.statement.TextReading;
import java.util.Collection;
import java.util.List;

/**
 * What is known of a plan beside its nodes. It is cached with the plan.
 *
 * @param notes for people: each join that was removed or left out of a star, with the reason
 * @param rules the names of the optimizer's rules that fired
 * @param stages what must run before the plan; the engine makes them part of it
 * @param constants what must be evaluated before each run, since it is tested on hidden rows and can fail
 * @param readings what other values of its lifted strings must pass
 */
public record PlanSummary(
        Access access,
        List<String> notes,
        List<String> rules,
        List<Expression> constants,
        List<TextReading> readings,
        List<PlannedStage> stages) {
    public PlanSummary requiring(Collection<Access.Need> more) {
        return more.isEmpty()
                ? this
                : new PlanSummary(access.requiring(more), notes, rules, constants, readings, stages);
    }
}
