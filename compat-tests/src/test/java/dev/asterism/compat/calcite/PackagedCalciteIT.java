package dev.asterism.compat.calcite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example, with nothing but the packaged jar on its class path. */
@Timeout(300)
class PackagedCalciteIT {
    private static final Path ROOT = Path.of(System.getProperty("asterism.root"));

    @Test
    void theJarHoldsCalciteAndTheAdapter(@TempDir Path folder) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        ROOT.resolve("server/target/asterism.jar").toString(),
                        ROOT.resolve("examples/calcite/MountInCalcite.java").toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = example.waitFor();
            assertThat(Files.readString(output)).contains("Bergen\t100002\nOslo\t100002\n", "StarJoinExec");
            assertThat(status).isZero();
        } finally {
            example.destroyForcibly();
        }
    }
}
