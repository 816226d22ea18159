package dev.asterism.planner.optimize;

import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.star.StarJoinRule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Rules that must not fire, by the names of their classes. */
public record DisabledRules(Set<String> names) {
    public static final DisabledRules NONE = new DisabledRules(Set.of());

    /**
     * Reads names that are parted by commas, in any case.
     *
     * @throws IllegalArgumentException with what was expected, if one is no rule's name
     */
    public static DisabledRules parse(String text) {
        if (text.isBlank()) {
            return NONE;
        }
        Set<String> names = new HashSet<>();
        for (String name : text.split(",", -1)) {
            names.add(allNames().stream()
                    .filter(name.strip()::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "names of rules, parted by commas (" + String.join(", ", allNames()) + ")")));
        }
        return new DisabledRules(Set.copyOf(names));
    }

    /** Every rule, in the order of the phases. */
    static List<String> allNames() {
        return allRules().map(Rule::name).toList();
    }

    /** These, and those that the two switches turn off. */
    public DisabledRules and(boolean starRewrite, boolean optionalRules) {
        Set<String> more = new HashSet<>(names);
        if (!starRewrite) {
            more.add(StarJoinRule.class.getSimpleName());
        }
        if (!optionalRules) {
            allRules().filter(rule -> !(rule instanceof Rule.Required)).forEach(rule -> more.add(rule.name()));
        }
        return new DisabledRules(more);
    }

    private static Stream<Rule<?>> allRules() {
        return Stream.of(Phase.values()).flatMap(phase -> phase.rules().stream());
    }
}
