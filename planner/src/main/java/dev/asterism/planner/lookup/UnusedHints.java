package dev.asterism.planner.lookup;

import dev.asterism.planner.logical.LookupJoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.storage.catalog.Catalog;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Reports each table that a hint names in vain. */
public final class UnusedHints {
    private final Set<String> lookedUp = new HashSet<>();
    private final Set<String> indexed = new HashSet<>();

    private UnusedHints() {}

    /** Looks through all the finished plans of a statement. */
    public static void report(List<PlanNode> plans, Planning planning) {
        Hints hints = planning.options.hints();
        if (hints.tables().isEmpty()) {
            return;
        }
        UnusedHints found = new UnusedHints();
        plans.forEach(found::collect);
        for (String table : hints.named(Hints.Kind.LOOKUP_JOIN)) {
            if (!found.lookedUp.contains(table)) {
                planning.note("LOOKUP_JOIN(%s) is not followed: no join can look its keys up in such a table"
                        .formatted(table));
            }
        }
        for (String table : hints.named(Hints.Kind.INDEX)) {
            if (!found.indexed.contains(table) && !found.lookedUp.contains(table)) {
                planning.note("INDEX(%s) is not followed: no condition fits an index of such a table".formatted(table));
            }
        }
    }

    private void collect(PlanNode node) {
        if (node instanceof LookupNode) {
            indexed.add(Catalog.fold(Plans.name(node)));
        } else if (node instanceof LookupJoinNode lookup) {
            lookedUp.add(Catalog.fold(
                    Objects.requireNonNull(FilteredTable.below(lookup.join().right()))
                            .name()));
        }
        node.inputs().forEach(this::collect);
    }
}
