package dev.asterism.executor.reuse;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link RecursiveExec}. A round is computed only when the one before has been read, so a limit above ends a
 * recursion that would not end by itself, and only two rounds are held at a time.
 */
public final class Recursion implements BatchReader {
    private static final String OWNER = "recursive query";

    private final RecursiveExec node;
    private final Run run;
    private final Reservation seenMemory;
    private final KeyTable seen;
    private final KeyBatch keys;
    private Reservation roundMemory;
    private List<Batch> round;
    private int served;

    private Recursion(RecursiveExec node, Run run) {
        this.node = node;
        this.run = run;
        seenMemory = run.reserve(OWNER);
        seen = new KeyTable(node.types(), seenMemory);
        keys = new KeyBatch(node.types());
        roundMemory = run.reserve(OWNER);
        round = compute(node.seed(), run);
    }

    public static OperatorFactory open(RecursiveExec node, Run run) {
        SharedRows.prepare(node.step(), run);
        return new ReaderFactory(new Recursion(node, run));
    }

    public static OperatorFactory openWorkTable(WorkTableExec node, Run run) {
        return new BatchesFactory(run.workTable(node.id()), () -> {});
    }

    @Override
    public @Nullable Batch next() {
        if (served == round.size() && !round.isEmpty()) {
            Reservation lastRound = roundMemory;
            try (lastRound) {
                roundMemory = run.reserve(OWNER);
                round = compute(node.step(), run.withWorkTable(node.id(), round));
                served = 0;
            }
        }
        return round.isEmpty() ? null : round.get(served++);
    }

    @Override
    public void close() {
        roundMemory.close();
        seenMemory.close();
    }

    private List<Batch> compute(PhysicalPlan plan, Run within) {
        List<Batch> batches = KeptRows.of(plan, roundMemory, within).batches();
        return node.distinct()
                ? batches.stream()
                        .map(this::unseen)
                        .filter(batch -> batch.rowCount() > 0)
                        .toList()
                : batches;
    }

    private Batch unseen(Batch batch) {
        run.checkCancelled();
        keys.load(batch, Rows.range(0, batch.columnCount()));
        int[] fresh = seen.addNew(keys);
        return batch.select(fresh, fresh.length).compact();
    }
}
