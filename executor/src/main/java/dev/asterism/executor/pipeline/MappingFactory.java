package dev.asterism.executor.pipeline;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A step that turns each batch of its input into one batch, and keeps no rows. If it runs out of memory, as for the
 * text that it makes, it goes on with smaller batches.
 */
public final class MappingFactory implements OperatorFactory {
    private static final int SHRINKING = 8;

    private final OperatorFactory input;
    private final Supplier<UnaryOperator<Batch>> newMapping;
    private final IntUnaryOperator inputChannels;
    private Runnable release = () -> {};
    private boolean keepsEveryRow;

    /**
     * Maps the batches that have rows.
     *
     * @param newMapping makes the mapping of one thread
     * @param inputChannels the input channel that an output channel repeats, or -1
     */
    public MappingFactory(
            OperatorFactory input, Supplier<UnaryOperator<Batch>> newMapping, IntUnaryOperator inputChannels) {
        this.input = input;
        this.newMapping = newMapping;
        this.inputChannels = inputChannels;
    }

    /** The same for a mapping that changes the columns and keeps every row. */
    public static MappingFactory ofColumns(
            OperatorFactory input, Supplier<UnaryOperator<Batch>> newMapping, IntUnaryOperator inputChannels) {
        MappingFactory factory = new MappingFactory(input, newMapping, inputChannels);
        factory.keepsEveryRow = true;
        return factory;
    }

    /** Has this release something more when it is closed. */
    public MappingFactory onClose(Runnable action) {
        release = action;
        return this;
    }

    @Override
    public int morselCount() {
        return input.morselCount();
    }

    @Override
    public Operator newOperator() {
        SlicingOperator source = new SlicingOperator(input.newOperator(), Integer.MAX_VALUE);
        UnaryOperator<Batch> mapping = newMapping.get();
        return new Operator() {
            @Override
            public void start(int morsel) {
                source.start(morsel);
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = source.next();
                if (batch == null || batch.rowCount() == 0) {
                    return batch;
                }
                try {
                    return mapping.apply(batch);
                } catch (AsterismException failure) {
                    boolean tooLarge =
                            failure.state() == SqlState.OUT_OF_MEMORY || failure.state() == SqlState.LIMIT_EXCEEDED;
                    if (!tooLarge || batch.rowCount() == 1) {
                        throw failure;
                    }
                    source.repeatInSlices(batch, Math.max(1, batch.rowCount() / SHRINKING));
                    return Batch.empty();
                }
            }
        };
    }

    @Override
    public boolean restrict(int channel, KeySet keys) {
        int inputChannel = inputChannels.applyAsInt(channel);
        return inputChannel >= 0 && input.restrict(inputChannel, keys);
    }

    @Override
    public IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
        int inputChannel = inputChannels.applyAsInt(channel);
        return inputChannel < 0 ? IntUnaryOperator.identity() : input.visitBestFirst(inputChannel, cutoff);
    }

    @Override
    public @Nullable StoredInput stored() {
        StoredInput below = keepsEveryRow ? input.stored() : null;
        if (below == null) {
            return null;
        }
        return new StoredInput(
                below.scan(),
                channel -> {
                    int inputChannel = inputChannels.applyAsInt(channel);
                    return inputChannel < 0 ? null : below.origin(inputChannel);
                },
                below.untested());
    }

    @Override
    public void close() {
        input.close();
        release.run();
    }
}
