package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.command.Benchmark;
import dev.asterism.server.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The two commands that generate a star and query it. */
class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void demoLoadsOnceAndAnswers() {
        String[] arguments = {"demo", "--scale", "0.002", "--data", folder.toString()};
        assertThat(asterism(0, arguments))
                .contains("Generating and loading lineorder", "MFGR#31", "1997", " ms ", "jdbc:asterism:file:" + folder)
                .containsSubsequence(
                        "with no rollup",
                        "With a rollup",
                        "ms with the rollup",
                        "exactly the same rows",
                        "UPDATE customer",
                        "ms with the rollup",
                        "exactly the same rows");
        assertThat(asterism(0, arguments)).contains("Using the tables already in", "given_away", "ms with the rollup");
    }

    @Test
    void benchmarkComparesAndReuses() {
        assertThat(run(Benchmark.commandLine(), 0, "ssb", "0.002", "--runs=1", "--dir=" + folder))
                .contains("Asterism loaded in", "13 of 13 answers agree", "Geometric mean", "by_year");
        String[] again = {"ssb", "0.002", "--reuse", "--query=2.1", "--option=plan_cache=off", "--dir=" + folder};
        assertThat(run(Benchmark.commandLine(), 0, again)).contains("Asterism reused", "1 of 1 answers agree");
    }

    @Test
    void queriesOfEventsAgreeWithDuckDb() {
        assertThat(run(Benchmark.commandLine(), 0, "events", "0.004", "--runs=1", "--dir=" + folder))
                .contains("30 of 30 answers agree");
    }

    @Test
    void benchmarkOfWritesChecksItsAnswers() {
        assertThat(run(Benchmark.commandLine(), 0, "writes", "0.002", "--runs=1", "--dir=" + folder))
                .contains("first after the delete", "random primary key", "All answers agree");
    }

    @Test
    @Tag("long")
    void benchmarkOfParquetChecksItsAnswers() {
        assertThat(run(Benchmark.commandLine(), 0, "parquet", "0.002", "--runs=1", "--dir=" + folder))
                .contains("load all tables", "partitions", "All answers agree");
    }

    @Test
    void wrongUsageIsNamed() {
        assertThat(asterism(2, "demo", "--scale", "0")).contains("--scale must be");
        assertThat(run(Benchmark.commandLine(), 2, "tpcx")).contains("SUITE must be");
        assertThat(run(Benchmark.commandLine(), 2, "--query", "9.9")).contains("--query must name");
    }

    private static String asterism(int expectedStatus, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter writer = new PrintWriter(text);
        assertThat(Main.run(writer, writer, arguments)).as("%s", text).isEqualTo(expectedStatus);
        return text.toString();
    }

    private static String run(CommandLine command, int expectedStatus, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter writer = new PrintWriter(text);
        int status = command.setOut(writer).setErr(writer).execute(arguments);
        assertThat(status).as("%s", text).isEqualTo(expectedStatus);
        return text.toString();
    }
}
