package dev.asterism.executor.reuse;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** All the rows of a node, in their order, as batches that threads may share. */
record KeptRows(List<Batch> batches) {
    private record Piece(int morsel, Batch batch) {}

    private record Keeper(List<Piece> pieces, Reservation memory) implements Sink {
        @Override
        public void add(Batch batch, int morsel) {
            Batch compact = batch.compact();
            memory.grow(compact.retainedBytes());
            pieces.add(new Piece(morsel, compact));
        }
    }

    static KeptRows of(PhysicalPlan plan, Reservation memory, Run run) {
        return new KeptRows(run.drain(run.open(plan), () -> new Keeper(new ArrayList<>(), memory)).stream()
                .flatMap(keeper -> keeper.pieces.stream())
                .sorted(Comparator.comparingInt(Piece::morsel))
                .map(Piece::batch)
                .toList());
    }
}
