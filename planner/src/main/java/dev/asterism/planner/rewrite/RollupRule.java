package dev.asterism.planner.rewrite;

import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.rollup.Mismatch;
import dev.asterism.planner.rollup.Rollup;
import dev.asterism.planner.rollup.RollupAnswer;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers an aggregate from the rollup with the fewest rows that can, and says why each other one was not used. */
public final class RollupRule extends Rule<AggregateNode> {
    /** A rollup with more rows than this must have under half as many as its fact table, to repay its wider sums. */
    private static final long FEW_ROWS = 1 << 16;

    public RollupRule() {
        super(AggregateNode.class, aggregate -> true);
    }

    @Override
    protected @Nullable PlanNode rewrite(AggregateNode aggregate, RulePlanner planner) {
        Planning planning = planner.planning();
        RollupChoice choice = planning.options.rollups();
        if (choice == null || !planning.isNew(List.of(this, aggregate.output())) || readsRollup(aggregate, choice)) {
            return null;
        }
        List<RollupAnswer> answers = new ArrayList<>();
        for (Rollup rollup : choice.offer().rollups()) {
            if (RollupAnswer.isCandidate(rollup, aggregate)) {
                try {
                    RollupAnswer answer = RollupAnswer.of(aggregate, rollup, choice, planning.ids);
                    requireGain(rollup, aggregate, choice);
                    answers.add(answer);
                } catch (Mismatch mismatch) {
                    noteUnused(rollup, mismatch.getMessage(), planning);
                }
            }
        }
        if (answers.isEmpty()) {
            return null;
        }
        answers.sort(Comparator.comparingLong(
                answer -> choice.offer().rows(answer.use().rollup()).rowCount()));
        RollupAnswer best = answers.get(0);
        String name = best.use().rollup().table().name();
        answers.stream().skip(1).forEach(other -> noteUnused(other.use().rollup(), name + " is no larger", planning));
        planning.note("Answered from rollup " + name);
        choice.noteUse(best.use());
        return best.plan();
    }

    private static boolean readsRollup(AggregateNode aggregate, RollupChoice choice) {
        return choice.uses().stream()
                .anyMatch(use -> Plans.anyNode(
                        aggregate,
                        node -> node instanceof ScanNode scan
                                && scan.table.id() == use.rollup().id()));
    }

    private static void requireGain(Rollup rollup, AggregateNode aggregate, RollupChoice choice) {
        long rows = choice.offer().rows(rollup).rowCount();
        if (rows > FEW_ROWS
                && !Plans.anyNode(
                        aggregate,
                        node -> node instanceof ScanNode scan
                                && scan.table.data().rowCount() > 2 * rows)) {
            throw new Mismatch("it has nearly as many rows as its tables");
        }
    }

    private static void noteUnused(Rollup rollup, @Nullable String reason, Planning planning) {
        planning.note("Rollup %s was not used: %s".formatted(rollup.table().name(), reason));
    }
}
