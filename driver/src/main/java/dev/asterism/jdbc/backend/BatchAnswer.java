package dev.asterism.jdbc.backend;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a batch gave.
 *
 * @param counts the update count of each run
 * @param keys the generated keys of all runs, in order; null unless they were asked for and the statement changes rows
 */
public record BatchAnswer(List<Long> counts, @Nullable Result keys) {
    public long[] countArray() {
        return counts.stream().mapToLong(Long::longValue).toArray();
    }
}
