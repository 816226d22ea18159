package dev.asterism.executor.profile;

import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.storage.vector.Batch;
import java.util.Optional;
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
    public void close() {
        measured.close();
    }
}
