package dev.asterism.executor.profile;

import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.storage.parallel.Crew;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The measurements of one run. A node's time is its own, without its inputs'. Since columns are read late, reading one
 * counts for the node that first needs it.
 */
public final class Profile {
    private final Map<Object, NodeProfile> nodes = Collections.synchronizedMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, JoinAudit> audits = new IdentityHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // Each run has its own, and a thread's entry goes with its outermost section.
    private final ThreadLocal<@Nullable Section> current = new ThreadLocal<>();

    /** A stretch of one thread's time that belongs to a node. */
    private static final class Section {
        final NodeProfile node;
        long nestedNanos;

        Section(NodeProfile node) {
            this.node = node;
        }
    }

    public NodeProfile of(PhysicalPlan plan) {
        return nodes.computeIfAbsent(plan, unused -> new NodeProfile());
    }

    /** Opens a node so that its rows and its time are counted. */
    public OperatorFactory open(PhysicalPlan plan, Supplier<OperatorFactory> opener) {
        NodeProfile node = of(plan);
        return new CountingFactory(time(node, opener), node, this);
    }

    /** The same job, whose time on any thread counts for the node that this thread is working on. */
    public Crew.Job attribute(Crew.Job job) {
        Section section = current.get();
        if (section == null) {
            return job;
        }
        return (lane, number) -> time(section.node, () -> {
            job.run(lane, number);
            return job;
        });
    }

    /** Looks into every join of a plan, on a run that is not being measured. */
    public void audit(PhysicalPlan plan, Run run) {
        if (plan instanceof StarJoinExec star) {
            for (StarJoinExec.Arm arm : star.arms()) {
                JoinAudit.of(new HashJoinExec(arm.kind(), star.fact(), arm.plan(), arm.keys(), null), run)
                        .ifPresent(audit -> audits.put(arm, audit));
            }
        } else if (plan instanceof HashJoinExec join && nodes.containsKey(join)) {
            JoinAudit.of(join, run).ifPresent(audit -> audits.put(join, audit));
        }
        plan.inputs().forEach(input -> audit(input, run));
    }

    /** Null for a node that was not run. */
    public NodeProfile.@Nullable Counts counts(PhysicalPlan plan) {
        NodeProfile node = nodes.get(plan);
        return node == null ? null : node.counts();
    }

    /** Null for a node that is no join, or whose join could not be audited. */
    public @Nullable JoinAudit auditOf(PhysicalPlan plan) {
        return audits.get(plan);
    }

    public @Nullable JoinAudit auditOf(StarJoinExec.Arm arm) {
        return audits.get(arm);
    }

    <T> T time(NodeProfile node, Supplier<T> work) {
        Section outer = current.get();
        Section section = new Section(node);
        current.set(section);
        long began = System.nanoTime();
        try {
            return work.get();
        } finally {
            long elapsed = System.nanoTime() - began;
            node.addNanos(elapsed - section.nestedNanos);
            if (outer == null) {
                current.remove();
            } else {
                outer.nestedNanos += elapsed;
                current.set(outer);
            }
        }
    }
}
