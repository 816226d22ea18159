package dev.asterism.executor.join;

import dev.asterism.executor.plan.JoinKey;
import java.util.List;

/** The two sides' channels of some of a join's keys. Nobody writes to the arrays. */
final class KeyChannels {
    private final int[] probe;
    private final int[] build;

    KeyChannels(List<JoinKey> keys) {
        probe = keys.stream().mapToInt(JoinKey::probeChannel).toArray();
        build = keys.stream().mapToInt(JoinKey::buildChannel).toArray();
    }

    /** Those keys under which NULL does, or does not, match NULL. */
    static KeyChannels where(List<JoinKey> keys, boolean nullsMatch) {
        return new KeyChannels(
                keys.stream().filter(key -> key.nullsMatch() == nullsMatch).toList());
    }

    int[] probe() {
        return probe;
    }

    int[] build() {
        return build;
    }
}
