package dev.asterism.executor.reuse;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Rows;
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
    private RowStore round;
    private int served;

    private Recursion(RecursiveExec node, Run run) {
        this.node = node;
        this.run = run;
        seenMemory = run.reserve(OWNER);
        seen = new KeyTable(node.types(), seenMemory);
        keys = new KeyBatch(node.types());
        round = compute(node.seed(), run);
    }

    public static OperatorFactory open(RecursiveExec node, Run run) {
        SharedRows.prepare(node.step(), run);
        return new ReaderFactory(new Recursion(node, run));
    }

    public static OperatorFactory openWorkTable(WorkTableExec node, Run run) {
        return run.openWorkTable(node.id());
    }

    @Override
    public @Nullable Batch next() {
        if (served == round.chunkCount() && served > 0) {
            try (RowStore lastRound = round) {
                round = compute(node.step(), run.withWorkTable(node.id(), lastRound::scan));
                served = 0;
            }
        }
        return round.chunkCount() == 0 ? null : round.read(served++);
    }

    @Override
    public void close() {
        round.close();
        seenMemory.close();
    }

    private RowStore compute(PhysicalPlan plan, Run within) {
        RowStore rows = RowStore.of(within.open(plan), OWNER, within);
        if (!node.distinct()) {
            return rows;
        }
        try (rows) {
            RowStore fresh = new RowStore(run.tempFile(), run.reserve(OWNER));
            rows.forEach(0, rows.rowCount(), batch -> fresh.append(unseen(batch)));
            return fresh;
        }
    }

    private Batch unseen(Batch batch) {
        run.checkCancelled();
        keys.load(batch, Rows.range(0, batch.columnCount()));
        int[] fresh = seen.addNew(keys);
        return batch.select(fresh, fresh.length);
    }
}
