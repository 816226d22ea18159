package dev.asterism.compat.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs seeded {@link Interleaving}s. {@code -Dinterleaving.seed=N} starts from another seed. */
class InterleavingTest {
    private static final long FIRST_SEED = Long.getLong("interleaving.seed", 0);
    private static final int STEPS = 300;

    @TempDir
    Path folder;

    @Test
    void aFewHistoriesAgreeWithTheOracle() throws SQLException {
        run(6);
    }

    @Test
    @Tag("long")
    void manyHistoriesAgreeWithTheOracle() throws SQLException {
        run(100);
    }

    private void run(int histories) throws SQLException {
        Map<String, Integer> events = new TreeMap<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + histories; seed++) {
            try (Interleaving interleaving = new Interleaving(seed, folder.resolve("seed-" + seed), events)) {
                try {
                    for (int step = 0; step < STEPS; step++) {
                        interleaving.step();
                    }
                    interleaving.reopen();
                } catch (AssertionError | SQLException e) {
                    throw new AssertionError(
                            "seed %d: %s%n%s".formatted(seed, e.getMessage(), interleaving.history()), e);
                }
            }
        }
        assertThat(events)
                .containsKeys(
                        "INSERT",
                        "UPDATE",
                        "DELETE",
                        "MERGE",
                        "refused",
                        "COMMIT",
                        "ROLLBACK",
                        "back",
                        "clash",
                        "conflict")
                .containsKeys("CHECKPOINT", "VACUUM", "reopen");
    }
}
