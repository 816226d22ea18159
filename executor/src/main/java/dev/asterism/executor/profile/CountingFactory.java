package dev.asterism.executor.profile;

import dev.asterism.executor.pipeline.BlockSummary;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.executor.pipeline.StoredRows;
import dev.asterism.storage.vector.Batch;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
        StoredInput input = measured.stored();
        return input == null || !input.untested().isEmpty()
                ? input
                : new StoredInput(new CountingScan(input.scan(), node), input.origins(), List.of());
    }

    /** Counts the rows that a consumer takes as they are stored, which never become a batch. */
    private record CountingScan(StoredInput.Scan scan, NodeProfile node) implements StoredInput.Scan {
        @Override
        public LongSummaryStatistics range(int channel) {
            return scan.range(channel);
        }

        @Override
        public double combinations(List<Integer> channels) {
            return scan.combinations(channels);
        }

        @Override
        public boolean nearlyAllMatch(int channel, KeySet keys) {
            return scan.nearlyAllMatch(channel, keys);
        }

        @Override
        public void divert(Supplier<Predicate<StoredRows>> newTaker) {
            scan.divert(() -> {
                Predicate<StoredRows> taker = newTaker.get();
                return rows -> {
                    boolean taken = taker.test(rows);
                    node.addRows(taken ? rows.selected() : 0);
                    return taken;
                };
            });
        }
    }

    @Override
    public void close() {
        measured.close();
    }
}
