package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.SlicingOperator;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Probes a {@link JoinTable}, with the cheapest operator that the table's keys turn out to allow. */
public final class HashJoin implements OperatorFactory {
    private final JoinTable table;
    private final OperatorFactory probe;
    private final int probeWidth;
    private final int morselCount;
    private final boolean isVolatile;
    private final UnaryOperator<Operator> newProbe;

    /**
     * Takes over the table and the probe side.
     *
     * @param residual over the probe's channels, then the table's
     */
    HashJoin(
            JoinTable table, OperatorFactory probe, List<DataType> probeTypes, @Nullable Expression residual, Run run) {
        this.table = table;
        this.probe = probe;
        probeWidth = probeTypes.size();
        isVolatile = residual != null && Evaluators.isVolatile(residual);
        boolean allMatch = table.restrict(probe) && residual == null;
        boolean oneMatchAtMost = table.index().isUnique() && residual == null;
        // The build rows that are left over need a morsel to travel in.
        morselCount = returnsBuildRows() ? Math.max(1, probe.morselCount()) : probe.morselCount();
        BuildMatches matches = returnsBuildRows() ? new BuildMatches(table, probeTypes, morselCount) : null;
        newProbe = switch (table.kind()) {
            case SEMI, ANTI, MARK, EXISTS -> {
                UnknownMatches unknown =
                        table.kind() == JoinKind.MARK ? new UnknownMatches(table, probeTypes, residual) : null;
                yield input -> allMatch ? input : new ExistenceProbe(input, table, residual, unknown, run);
            }
            default ->
                input -> oneMatchAtMost
                        ? new UniqueProbe(input, table, allMatch, matches)
                        : new PairProbe(input, table, residual, matches, run);
        };
    }

    public static OperatorFactory open(HashJoinExec plan, Run run) {
        Clues clues = plan.residual() == null
                ? Clues.NONE
                : Clues.of(plan.kind(), plan.residual(), plan.probe().types().size());
        BuildSide table = new BuildCollector(plan.kind(), plan.build().types(), plan.keys(), clues, "hash join", run)
                .collect(run.open(plan.build()));
        if (table.rulesOutEveryRow()) {
            table.close();
            return BatchesFactory.empty();
        }
        Run narrowed = KeyPaths.toProbe(plan.kind(), plan.keys(), table, plan.probe(), run);
        return table.join(narrowed.open(plan.probe()), plan.probe().types(), plan.probe(), plan.residual());
    }

    private boolean returnsBuildRows() {
        return table.kind().returnsBuildRows();
    }

    @Override
    public int morselCount() {
        return returnsBuildRows() ? morselCount : probe.morselCount();
    }

    @Override
    public Operator newOperator() {
        OperatorFactory source = probe.morselCount() > 0 ? probe : new BatchesFactory(List.of(Batch.empty()), () -> {});
        return newProbe.apply(new SlicingOperator(source.newOperator(), table.batchRows()));
    }

    @Override
    public boolean restrict(int channel, KeySet keys) {
        return !returnsBuildRows() && channel < probeWidth && probe.restrict(channel, keys);
    }

    @Override
    public IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
        return returnsBuildRows() || isVolatile || channel >= probeWidth
                ? IntUnaryOperator.identity()
                : probe.visitBestFirst(channel, cutoff);
    }

    @Override
    public void close() {
        probe.close();
        table.endJoin();
    }
}
