package dev.asterism.compat.script;

import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Replays the scripts on the classes of {@code asterism.jar}, which the build rewrites after the other tests ran. */
class PackagedScriptsIT {
    private static final Path JAR = Path.of(System.getProperty("asterism.root"), "server/target/asterism.jar");

    @Test
    void everyTenthScriptPasses() throws IOException, URISyntaxException, ReflectiveOperationException, SQLException {
        replayEvery(10);
    }

    @Test
    @Tag("long")
    void everyScriptPasses() throws IOException, URISyntaxException, ReflectiveOperationException, SQLException {
        replayEvery(1);
    }

    private static void replayEvery(int step)
            throws IOException, URISyntaxException, ReflectiveOperationException, SQLException {
        URL[] path = {JAR.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            Driver driver = loader.loadClass("dev.asterism.jdbc.Driver")
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
            List<Script> scripts = Script.picked();
            for (int i = 0; i < scripts.size(); i += step) {
                Findings findings = new Findings(scripts.get(i).toString());
                try (Target target = Target.of(driver.connect("jdbc:asterism:mem:?time_zone=UTC", new Properties()))) {
                    new ScriptRunner(target, Rendering.EXACT, findings)
                            .run(scripts.get(i).steps());
                }
                findings.assertNoFailure();
            }
        }
    }
}
