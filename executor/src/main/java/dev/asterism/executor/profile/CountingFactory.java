package dev.asterism.executor.profile;

import dev.asterism.executor.pipeline.BlockSummary;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.storage.vector.Batch;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts the rows and the time of another factory's operators. */
record CountingFactory(OperatorFactory measured, NodeProfile node, Profile profile) implements OperatorFactory {
    @Override
    public int morselCount() {
        return measured.morselCount();
    }

    @Override
    public Operator newOperator() {
        Operator operator = measured.newOperator();
        return new Operator() {
            @Override
            public void start(int morsel) {
                profile.time(node, () -> {
                    operator.start(morsel);
                    return operator;
                });
            }

            @Override
            public @Nullable Batch next() {
                Optional<Batch> batch = profile.time(node, () -> Optional.ofNullable(operator.next()));
                batch.ifPresent(rows -> node.addRows(rows.rowCount()));
                return batch.orElse(null);
            }
        };
    }

    @Override
    public boolean restrict(int channel, KeySet keys) {
        return measured.restrict(channel, keys);
    }

    @Override
    public IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
        return measured.visitBestFirst(channel, cutoff);
    }

    @Override
    public void summarize(BlockSummary summary) {
        measured.summarize((bounds, block, rows, deletedRows) -> {
            boolean taken = summary.take(bounds, block, rows, deletedRows);
            if (taken) {
                node.addRows(rows - deletedRows);
                node.count("blocks_from_bounds", 1);
            }
            return taken;
        });
    }

    @Override
    public @Nullable StoredInput stored() {
        return measured.stored();
    }

    @Override
    public void close() {
        measured.close();
    }
}
