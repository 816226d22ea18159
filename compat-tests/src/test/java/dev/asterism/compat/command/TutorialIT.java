package dev.asterism.compat.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.server.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's commands against the packaged server, and compares what they print with what the page shows. */
@Timeout(120)
class TutorialIT {
    /** A block of commands, and the block of output that may follow it. */
    private static final Pattern STEP = Pattern.compile("```sh\n([^`]*)```(?:\\s*```text\n([^`]*)```)?");

    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");

    @Test
    void theCommandsPrintWhatThePageShows(@TempDir Path folder) throws Exception {
        String page = Files.readString(ServerProcess.ROOT.resolve("docs/tutorial.md"));
        List<MatchResult> steps = STEP.matcher(page).results().toList();
        // The test starts this server itself, in a folder and on a port of its own.
        assertThat(steps.get(0).group(1)).isEqualTo("bin/asterism serve --data tutorial-db\n");
        assertThat(steps).filteredOn(step -> step.group(2) != null).hasSize(3);

        try (ServerProcess server = new ServerProcess(folder, 0, "256m")) {
            for (MatchResult step : steps.subList(1, steps.size())) {
                StringBuilder printed = new StringBuilder();
                for (String command : step.group(1).split("(?m)^(?=bin/asterism )", -1)) {
                    printed.append(run(command, server));
                }
                if (step.group(2) != null) {
                    assertThat(printed.toString().strip())
                            .isEqualTo(step.group(2).strip());
                }
            }
            assertThat(run(
                            "bin/asterism sql %s -c \"EXPLAIN SELECT sum(amount) FROM sale_star\""
                                    .formatted(server.url()),
                            server))
                    .contains("rollup monthly");
        }
    }

    private static String run(String command, ServerProcess server) {
        assertThat(command).startsWith("bin/asterism ");
        String[] arguments = WORD.matcher(command.replace("jdbc:asterism://127.0.0.1:8765", server.url()))
                .results()
                .skip(1)
                .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
                .map(word -> word.startsWith("examples/")
                        ? ServerProcess.ROOT.resolve(word).toString()
                        : word)
                .toArray(String[]::new);
        return Exit.asterism(arguments).succeeded();
    }
}
