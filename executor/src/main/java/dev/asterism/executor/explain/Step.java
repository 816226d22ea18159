package dev.asterism.executor.explain;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.profile.Profile;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A node of a plan, or an arm of a star, as {@code EXPLAIN} describes it. The text and the JSON are both made from this.
 *
 * @param details what the step does
 * @param figures what was measured; empty unless the plan was run
 */
public record Step(String node, List<Fact> details, List<Fact> figures, List<Warning> warnings, List<Step> inputs) {
    /**
     * One thing to say of a step, as data and in words.
     *
     * @param value a string, a number, a boolean, or a list or a map of those
     */
    public record Fact(String name, Object value, String text) {}

    /** A join that changes the number of fact rows, and by how many. */
    public record Warning(String kind, long rows, String message) {}

    /** With a profile, the steps have figures and warnings. */
    public static Step of(PhysicalPlan plan, @Nullable Profile profile) {
        return PlanDescriber.describe(plan, profile);
    }

    /** The details in words. */
    public String summary() {
        return details.stream().map(Fact::text).collect(Collectors.joining(" "));
    }
}
