package dev.asterism.engine.execution;

import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.SequenceFunctions;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.scan.ScanSize;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges how much work a plan is, before it runs. */
final class PlanSize {
    /** A few blocks: about a millisecond of work. */
    private static final long SMALL_ROWS = 50_000;

    private PlanSize() {}

    /** What each run needs to know of its plan, whatever the snapshot and the values. */
    record Traits(int width, boolean drawsNumbers) {}

    static Traits traits(PhysicalPlan plan) {
        return new Traits(width(plan), drawsNumbers(plan));
    }

    /** Those that a walk has met. Most plans have none, and are spared a set. */
    private static final class SharedNodes {
        private @Nullable Set<PhysicalPlan> met;

        boolean add(PhysicalPlan node) {
            met = met == null ? Collections.newSetFromMap(new IdentityHashMap<>()) : met;
            return met.add(node);
        }
    }

    /** Whether the plan only looks up keys, reads system tables and scans a few blocks. */
    static boolean isSmall(PhysicalPlan plan, Snapshot snapshot, EvaluationContext context) {
        return rows(plan, snapshot, context) <= SMALL_ROWS;
    }

    /** The most columns that any node reads or computes. */
    private static int width(PhysicalPlan plan) {
        return width(plan, new SharedNodes());
    }

    private static int width(PhysicalPlan plan, SharedNodes sharedSeen) {
        int width = 0;
        if (plan instanceof ScanExec scan) {
            width = scan.columns().size();
        } else if (plan instanceof ProjectExec project) {
            width = project.expressions().size();
        } else if (plan instanceof ParameterizedLookupExec lookup) {
            width = lookup.projections().size();
        } else if (plan instanceof ExternalScanExec external) {
            width = external.types().size();
        } else if (plan instanceof SharedExec && !sharedSeen.add(plan)) {
            return 0;
        }
        for (PhysicalPlan input : plan.inputs()) {
            width = Math.max(width, width(input, sharedSeen));
        }
        return width;
    }

    /** Whether the plan calls {@code nextval} for its rows. On one thread they are numbered in their order. */
    private static boolean drawsNumbers(PhysicalPlan plan) {
        return drawsNumbers(plan, new SharedNodes());
    }

    private static boolean drawsNumbers(PhysicalPlan plan, SharedNodes sharedSeen) {
        if (plan instanceof SharedExec && !sharedSeen.add(plan)) {
            return false;
        }
        boolean draws = false;
        if (plan instanceof ProjectExec project) {
            for (Expression expression : project.expressions()) {
                draws |= SequenceFunctions.draws(expression);
            }
        }
        for (PhysicalPlan input : plan.inputs()) {
            draws |= drawsNumbers(input, sharedSeen);
        }
        return draws;
    }

    /** The blocks that the plan's scans will pass. */
    static long blocks(PhysicalPlan plan, Snapshot snapshot) {
        return blocks(plan, snapshot, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static long blocks(PhysicalPlan plan, Snapshot snapshot, Set<PhysicalPlan> counted) {
        if (!counted.add(plan)) {
            return 0;
        }
        return plan instanceof ScanExec scan
                ? ScanSize.blocks(scan, snapshot)
                : plan.inputs().stream()
                        .mapToLong(input -> blocks(input, snapshot, counted))
                        .sum();
    }

    /** Any number above the limit means only that. */
    private static long rows(PhysicalPlan plan, Snapshot snapshot, EvaluationContext context) {
        if (plan instanceof ScanExec scan) {
            return ScanSize.rows(scan, snapshot, context, SMALL_ROWS);
        }
        if (plan instanceof ExpandExec
                || plan instanceof RecursiveExec
                || (plan instanceof ExternalScanExec external && !SystemSchemas.supplies(external))) {
            return SMALL_ROWS + 1;
        }
        boolean pairsAllRows = plan instanceof HashJoinExec join && join.keys().isEmpty();
        long rows = 1;
        for (PhysicalPlan input : plan.inputs()) {
            long more = Math.min(rows(input, snapshot, context), SMALL_ROWS + 1);
            rows = pairsAllRows ? rows * Math.max(1, more) : rows + more;
            if (rows > SMALL_ROWS) {
                break;
            }
        }
        return rows;
    }
}
