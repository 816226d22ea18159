package dev.asterism.compat.script;

import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.setup.NothingLeftBehind;
import dev.asterism.compat.setup.Setup;
import dev.asterism.compat.setup.Target;
import dev.asterism.engine.ResourceUsage;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays every script under every setup. {@code -Dscript=joins} picks the scripts whose names start so. */
class ScriptTest {
    static Stream<Arguments> replays() throws IOException, URISyntaxException {
        return Script.picked().stream()
                .flatMap(script -> Arrays.stream(Setup.values()).map(setup -> Arguments.of(script, setup)));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("replays")
    void passes(Script script, Setup setup, @TempDir Path folder) throws SQLException, IOException {
        Findings findings = new Findings(script + " " + setup);
        ResourceUsage before = ResourceUsage.inThisJvm();
        try (Target target = setup.open(folder)) {
            new ScriptRunner(target, Rendering.EXACT, findings).run(script.steps());
            // While the connection is open, since closing it would let go of what a statement forgot.
            NothingLeftBehind.checkSince(before);
        }
        findings.assertNoFailure();
    }
}
