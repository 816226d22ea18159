package dev.asterism.executor.pipeline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An input whose rows are those of a scan, so that a consumer can work on the stored blocks instead of
 * batches.
 *
 * @param origins for each of the input's channels, where its values come from; null for one that is computed
 * @param untested dimensions that a row of the scan must still match, to be a row of the input
 */
public record StoredInput(Scan scan, IntFunction<@Nullable Origin> origins, List<Joined> untested) {
    /** The scan below the input, by its own channels. */
    public interface Scan {
        /** The smallest and largest bounds of the blocks of a {@code LONG} column. Unknown bounds are left out. */
        LongSummaryStatistics range(int channel);

        /** An estimate of the most combinations of values that some columns have. */
        double combinations(List<Integer> channels);

        /** Whether testing some keys in the scan is likely to gain nothing, because nearly all rows have one of them. */
        boolean nearlyAllMatch(int channel, KeySet keys);

        /**
         * Offers each block that has rows to a taker, of which every thread gets its own. The rows of a block for which
         * that returns true do not become a batch. Call it before making operators.
         */
        void divert(Supplier<Predicate<StoredRows>> newTaker);
    }

    /** A column of the scan, or one that it leads to. */
    public sealed interface Origin {
        /** The channel of the scan. */
        int channel();
    }

    /** The stored column itself. */
    public record Stored(int channel) implements Origin {}

    /** A column of the dimension whose key is stored. */
    public record Joined(int channel, KeyCodes dimension, int column) implements Origin {}

    public @Nullable Origin origin(int channel) {
        return origins.apply(channel);
    }

    /** An estimate of the most combinations of values that some channels have; infinite if one is computed. */
    public double combinations(List<Integer> channels) {
        List<Integer> stored = new ArrayList<>();
        Set<KeyCodes> dimensions = new HashSet<>();
        double product = 1;
        for (int channel : channels) {
            Origin origin = origin(channel);
            if (origin == null) {
                return Double.POSITIVE_INFINITY;
            } else if (!(origin instanceof Joined joined)) {
                stored.add(origin.channel());
            } else if (dimensions.add(joined.dimension())) {
                product *= joined.dimension().codeCount();
            }
        }
        return product * scan.combinations(stored);
    }

    /** The scan's channel for each of some channels; null unless all of them are stored columns. */
    public @Nullable List<Integer> storedChannels(List<Integer> channels) {
        List<Integer> stored = new ArrayList<>();
        for (int channel : channels) {
            if (!(origin(channel) instanceof Stored column)) {
                return null;
            }
            stored.add(column.channel());
        }
        return stored;
    }
}
