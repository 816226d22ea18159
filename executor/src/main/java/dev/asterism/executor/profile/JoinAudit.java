package dev.asterism.executor.profile;

import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * What one join does to the rows of its probe side, found by counting queries of its own. So the figures do not depend
 * on the order in which a star's arms happened to be probed.
 *
 * @param kept probe rows that the join returns at least once
 * @param extra rows beyond one for each of those
 * @param dangling probe rows that no build row would match even without the build side's filters
 */
public record JoinAudit(long probeRows, long kept, long extra, long dangling) {
    private static final Set<JoinKind> AUDITED = Set.of(JoinKind.INNER, JoinKind.LEFT, JoinKind.SEMI, JoinKind.ANTI);

    /** Empty for a join that cannot be run by itself, or that is not of fact rows to their dimension. */
    static Optional<JoinAudit> of(HashJoinExec join, Run run) {
        if (join.keys().isEmpty() || !AUDITED.contains(join.kind()) || readsWorkTable(join)) {
            return Optional.empty();
        }
        try {
            long probeRows = count(join.probe(), run);
            long rows = count(join, run);
            long kept = switch (join.kind()) {
                case INNER ->
                    count(
                            new HashJoinExec(JoinKind.SEMI, join.probe(), join.build(), join.keys(), join.residual()),
                            run);
                case LEFT -> probeRows;
                default -> rows;
            };
            PhysicalPlan whole = join.kind() == JoinKind.INNER && kept < probeRows ? unfiltered(join.build()) : null;
            long dangling = whole == null
                    ? 0
                    : count(new HashJoinExec(JoinKind.ANTI, join.probe(), whole, join.keys(), null), run);
            return Optional.of(new JoinAudit(probeRows, kept, rows - kept, dangling));
        } catch (AsterismException e) {
            if (e.state() == SqlState.QUERY_CANCELLED || e.state() == SqlState.DATA_CORRUPTED) {
                throw e;
            }
            // The counts see rows that the query's filters kept from it, so they can fail where it did not.
            return Optional.empty();
        }
    }

    private static boolean readsWorkTable(PhysicalPlan plan) {
        return plan instanceof WorkTableExec || plan.inputs().stream().anyMatch(JoinAudit::readsWorkTable);
    }

    /** A dimension with all its rows; null when the plan is more than filtered tables joined by keys. */
    private static @Nullable PhysicalPlan unfiltered(PhysicalPlan plan) {
        if (plan instanceof ScanExec scan) {
            return new ScanExec(scan.tableId(), scan.tableName(), scan.columns(), null);
        }
        if (plan instanceof ParameterizedLookupExec lookup) {
            return unfiltered(lookup.asScan());
        }
        List<PhysicalPlan> inputs = new ArrayList<>();
        for (PhysicalPlan input : plan.inputs()) {
            PhysicalPlan whole = unfiltered(input);
            if (whole == null) {
                return null;
            }
            inputs.add(whole);
        }
        if (plan instanceof FilterExec) {
            return inputs.get(0);
        }
        if (plan instanceof ProjectExec project) {
            return new ProjectExec(inputs.get(0), project.expressions());
        }
        if (plan instanceof HashJoinExec join && !join.keys().isEmpty()) {
            return switch (join.kind()) {
                case INNER, LEFT, RIGHT ->
                    new HashJoinExec(join.kind(), inputs.get(0), inputs.get(1), join.keys(), null);
                case SEMI, ANTI -> inputs.get(0);
                case RIGHT_SEMI, RIGHT_ANTI -> inputs.get(1);
                default -> null;
            };
        }
        return null;
    }

    private static long count(PhysicalPlan plan, Run run) {
        LongAdder rows = new LongAdder();
        run.<Sink>drain(run.open(plan), () -> (batch, morsel) -> rows.add(batch.rowCount()));
        return rows.sum();
    }
}
