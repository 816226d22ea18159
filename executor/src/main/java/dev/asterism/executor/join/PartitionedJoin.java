package dev.asterism.executor.join;

import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.spill.Steps;
import dev.asterism.executor.stream.UnionAll;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Joins two sides on disk, partition by partition. One whose build rows still do not fit is divided again; or, if
 * dividing has not helped, is left to a {@link PiecewiseJoin}.
 */
final class PartitionedJoin {
    private final JoinShape shape;
    private final Steps steps;
    private final Run run;

    PartitionedJoin(JoinShape shape, Steps steps, Run run) {
        this.shape = shape;
        this.steps = steps;
        this.run = run;
    }

    /** Divides the probe side, and adds the steps that give the join's rows. */
    OperatorFactory start(OperatorFactory probe, JoinPartitions.Parts build) {
        JoinPartitions.Parts probes = divideProbe(probe, 0);
        addPairs(probes, build, build.nullKeyed(), 1);
        List<RowStore> wholeBuild = Stream.concat(Stream.of(build.nullKeyed()), build.keyed().stream())
                .toList();
        return probes.nullKeyed().rowCount() == 0
                ? BatchesFactory.empty()
                : new PiecewiseJoin(shape, probes.nullKeyed(), wholeBuild, steps, run).start(() -> {});
    }

    private JoinPartitions.Parts divideProbe(OperatorFactory probe, int level) {
        return JoinPartitions.ofProbe(shape.kind(), shape.probeTypes(), shape.keys(), level, shape.owner(), run)
                .fill(probe, run);
    }

    private OperatorFactory addPairs(
            JoinPartitions.Parts probes, JoinPartitions.Parts builds, RowStore nullKeyed, int level) {
        List<Supplier<OperatorFactory>> pairs = new ArrayList<>();
        for (int partition = 0; partition < builds.keyed().size(); partition++) {
            RowStore probe = probes.keyed().get(partition);
            RowStore build = builds.keyed().get(partition);
            boolean divisible =
                    build.rowCount() <= builds.keyedRowCount() / 2 && build.rowCount() > nullKeyed.rowCount();
            pairs.add(() -> join(probe, build, nullKeyed, level, divisible));
        }
        return steps.insert(pairs);
    }

    /** Every partition of a mark join also has the build rows with a NULL key. */
    private OperatorFactory join(RowStore probe, RowStore build, RowStore nullKeyed, int level, boolean divisible) {
        JoinKind kind = shape.kind();
        if ((probe.rowCount() == 0 && !kind.returnsBuildRows())
                || (build.rowCount() == 0 && kind.ignoresUnmatchedProbeRows())) {
            probe.close();
            build.close();
            return BatchesFactory.empty();
        }
        boolean pretendsTooLarge = run.forcesSpill() && build.rowCount() > run.batchRows();
        JoinTable table =
                pretendsTooLarge ? null : shape.tryTable(UnionAll.of(List.of(nullKeyed.scan(), build.scan())), run);
        if (table != null) {
            build.close();
            return shape.join(table, probe.consume(), run);
        }
        if (!divisible) {
            return new PiecewiseJoin(shape, probe, List.of(nullKeyed, build), steps, run).start(build::close);
        }
        JoinPartitions.Parts builds = JoinPartitions.ofBuild(
                        kind, shape.buildTypes(), shape.keys(), level, shape.owner(), run)
                .fill(build.consume(), run);
        return addPairs(divideProbe(probe.consume(), level), builds, nullKeyed, level + 1);
    }
}
