package dev.asterism.compat.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link Trials} in JVMs that end at the first {@link OutOfMemoryError}, even one that would be caught. */
@Timeout(600)
final class LimitsTest {
    @TempDir
    Path folder;

    @Test
    void eachLimitIsReachedAndThenRefusedByName() throws Exception {
        tryOut("limits", "256m");
    }

    @Test
    void largeStatementsAndCatalogsWork() throws Exception {
        tryOut("large", "192m");
    }

    @Test
    void aStatementTooLargeForTheHeapFailsAlone() throws Exception {
        tryOut("beyond", "96m");
    }

    private void tryOut(String trials, String heap) throws Exception {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heap,
                        "-Xss256k",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Trials.class.getName(),
                        trials)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = process.waitFor();
            assertThat(status).as("%s", Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
