package dev.asterism.executor.join;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.WantedKeys;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.StarJoinExec.Arm;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.WindowExec;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ObjIntConsumer;

/**
 * Follows a join's key down a plan that has not been opened yet, to the scans whose rows are of no use unless they have one
 * of the join's values. An aggregate by that key then makes fewer groups, and another join on it builds fewer rows.
 *
 * <p>The rows that are left out vanish whole. They never turn into others, as they would by being missed on the padded side
 * of an outer join, so nothing above sees a row that it would not have seen.
 */
public final class KeyPaths {
    /** Bounds the work for a chain of very many joins on one key. */
    private static final int MAX_DEPTH = 16;

    private record Target(ScanExec scan, int channel) {}

    private final List<Target> targets = new ArrayList<>();

    private KeyPaths() {}

    /**
     * The run in which to open a join's probe side. The scan whose rows stream up to the join is left out, since the join
     * tells it once it is open.
     */
    public static Run toProbe(JoinKind kind, List<JoinKey> keys, BuildSide table, PhysicalPlan probe, Run run) {
        return pass(kind, keys, table, run, (paths, channel) -> paths.follow(probe, channel, true, 0));
    }

    /**
     * The run in which to open the rest of a star, once an arm is built. Other arms of any kind may lose rows here, since
     * the facts that those would match never leave the star.
     */
    public static Run toRestOfStar(StarJoinExec star, Arm built, BuildSide table, List<Arm> unbuilt, Run run) {
        return pass(built.kind(), built.keys(), table, run, (paths, channel) -> {
            paths.follow(star.fact(), channel, true, 0);
            unbuilt.forEach(arm -> paths.followEqual(arm.keys(), arm.plan(), channel, 0));
        });
    }

    private static Run pass(
            JoinKind kind, List<JoinKey> keys, BuildSide table, Run run, ObjIntConsumer<KeyPaths> search) {
        List<WantedKeys> wanted = new ArrayList<>();
        for (int key = 0; key < keys.size() && kind.ignoresUnmatchedProbeRows(); key++) {
            KeyPaths paths = new KeyPaths();
            search.accept(paths, keys.get(key).probeChannel());
            KeySet values = paths.targets.isEmpty() ? null : table.valuesOf(key);
            if (values != null) {
                paths.targets.forEach(target -> wanted.add(new WantedKeys(target.scan(), target.channel(), values)));
            }
        }
        return wanted.isEmpty() ? run : run.wanting(wanted);
    }

    private void follow(PhysicalPlan plan, int channel, boolean streamed, int above) {
        int depth = above + 1;
        if (depth > MAX_DEPTH) {
            return;
        }
        if (plan instanceof ScanExec scan && !streamed) {
            targets.add(new Target(scan, channel));
        } else if (plan instanceof FilterExec filter) {
            follow(filter.input(), channel, streamed, depth);
        } else if (plan instanceof ProjectExec project && project.expressions().get(channel) instanceof Column column) {
            follow(project.input(), column.channel(), streamed, depth);
        } else if (plan instanceof UnionAllExec || plan instanceof SortExec) {
            plan.inputs().forEach(input -> follow(input, channel, false, depth));
        } else if (plan instanceof WindowExec window
                && window.partitionChannels().contains(channel)) {
            follow(window.input(), channel, false, depth);
        } else if (plan instanceof AggregateExec groups) {
            groupedBy(groups.aggregation(), channel).ifPresent(key -> follow(groups.input(), key, false, depth));
        } else if (plan instanceof HashJoinExec join) {
            followJoin(join, channel, streamed, depth);
        } else if (plan instanceof StarJoinExec star) {
            if (star.aggregation() == null) {
                followStar(star, channel, streamed, depth);
            } else {
                groupedBy(star.aggregation(), channel).ifPresent(key -> followStar(star, key, false, depth));
            }
        }
    }

    /** The input channel that a channel of the groups repeats, if every grouping set has it. */
    private static OptionalInt groupedBy(Aggregation aggregation, int channel) {
        return channel < aggregation.keys().size()
                        && aggregation.keys().get(channel) instanceof Column column
                        && aggregation.groupingSets().stream().allMatch(set -> set.contains(channel))
                ? OptionalInt.of(column.channel())
                : OptionalInt.empty();
    }

    private void followJoin(HashJoinExec join, int channel, boolean streamed, int depth) {
        JoinKind kind = join.kind();
        int probeWidth = kind == JoinKind.RIGHT_SEMI || kind == JoinKind.RIGHT_ANTI
                ? 0
                : join.probe().types().size();
        if (channel < probeWidth && !kind.returnsBuildRows()) {
            follow(join.probe(), channel, streamed, depth);
            if (kind.ignoresUnmatchedProbeRows()) {
                followEqual(join.keys(), join.build(), channel, depth);
            }
        } else if (channel >= probeWidth && kind.ignoresUnmatchedProbeRows()) {
            follow(join.build(), channel - probeWidth, false, depth);
        }
    }

    private void followStar(StarJoinExec star, int channel, boolean streamed, int depth) {
        int first = star.fact().types().size();
        if (channel < first) {
            follow(star.fact(), channel, streamed, depth);
        }
        for (Arm arm : star.arms()) {
            int end = first + (arm.suppliesColumns() ? arm.plan().types().size() : 0);
            if (arm.kind().ignoresUnmatchedProbeRows()) {
                followEqual(arm.keys(), arm.plan(), channel, depth);
            }
            if (channel >= first && channel < end && arm.kind() == JoinKind.INNER) {
                follow(arm.plan(), channel - first, false, depth);
            }
            first = end;
        }
    }

    /** Crosses from a probe channel to the build channels that must equal it. */
    private void followEqual(List<JoinKey> keys, PhysicalPlan build, int channel, int depth) {
        for (JoinKey key : keys) {
            if (key.probeChannel() == channel) {
                follow(build, key.buildChannel(), false, depth);
            }
        }
    }
}
