package dev.asterism.compat.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.security.GuardedServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/asterism}, in copies of the two layouts that it knows. */
@Timeout(300)
class LauncherIT {
    private static final Path ROOT = Path.of(System.getProperty("asterism.root"));
    private static final Path JAR = ROOT.resolve("server/target/asterism.jar");

    @TempDir
    Path folder;

    private Path copy(Path file, String name) throws IOException {
        Path target = folder.resolve(name);
        Files.createDirectories(target.getParent());
        return Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
    }

    private Exit launch(Path launcher, Map<String, String> environment, String... arguments)
            throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(launcher.toString()).directory(folder.toFile());
        command.command().addAll(List.of(arguments));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().putAll(environment);
        Path out = Files.createTempFile(folder, "out", null);
        Path err = Files.createTempFile(folder, "err", null);
        Process process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            return new Exit(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void aDistributionSharesItsClassesAndPrintsOnlyResults() throws IOException, InterruptedException {
        Path launcher = Files.createSymbolicLink(
                folder.resolve("link"), copy(ROOT.resolve("bin/asterism"), "unpacked/bin/asterism"));
        copy(JAR, "unpacked/lib/asterism.jar");
        Map<String, String> environment = Map.of(
                "JAVA_OPTS",
                "-Xlog:class+load:file=classes",
                "ASTERISM_CLASSPATH",
                ROOT.resolve("driver/target/asterism-jdbc.jar").toString());
        assertThat(launch(launcher, environment, "sql", "jdbc:asterism:mem:", "--format", "csv", "-c", "SELECT 1 AS a")
                        .succeeded())
                .isEqualTo("a\n1\n");
        assertArchived("dev.asterism.planner.Planner");
        assertArchived("picocli.CommandLine");
    }

    private void assertArchived(String className) throws IOException {
        // Our archive builds on the JDK's own, which some builds of it lack.
        if (System.getProperty("java.vm.info").contains("sharing")) {
            assertThat(Files.readAllLines(folder.resolve("classes")))
                    .anyMatch(line -> line.contains(" " + className + " source: shared objects file"));
        }
    }

    @Test
    @Tag("long")
    void anArchiveSurvivesRacesAndDamage() throws IOException, InterruptedException, ExecutionException {
        Path launcher = copy(ROOT.resolve("bin/asterism"), "unpacked/bin/asterism");
        Path jar = copy(JAR, "unpacked/lib/asterism.jar");
        Map<String, String> logged = Map.of("JAVA_OPTS", "-Xlog:class+load:file=classes");

        FutureTask<Exit> other = new FutureTask<>(() -> launch(launcher, Map.of(), "serve", "--help"));
        new Thread(other).start();
        String help = launch(launcher, Map.of(), "serve", "--help").succeeded();
        assertThat(other.get().succeeded()).isEqualTo(help).startsWith("Usage:");
        assertThat(launch(launcher, logged, "serve", "--help").succeeded()).isEqualTo(help);
        assertArchived("dev.asterism.server.cli.ServeCommand");

        for (String flag : List.of("-Xshare:off", "-XX:-UseCompressedOops", "-XX:+UseSerialGC")) {
            assertThat(launch(launcher, Map.of("JAVA_OPTS", flag), "serve", "--help")
                            .succeeded())
                    .isEqualTo(help);
        }

        List<Path> archives;
        try (Stream<Path> files = Files.list(jar.getParent())) {
            archives = files.filter(file -> !file.equals(jar)).toList();
        }
        assertThat(archives).hasSize(1);
        Files.delete(archives.get(0));
        Files.setLastModifiedTime(Files.writeString(archives.get(0), "damaged"), Files.getLastModifiedTime(jar));
        assertThat(launch(launcher, Map.of(), "serve", "--help").succeeded()).isEqualTo(help);

        Files.setLastModifiedTime(jar, FileTime.from(Instant.now().plusSeconds(2)));
        assertThat(launch(launcher, logged, "serve", "--help").succeeded()).isEqualTo(help);
        assertArchived("dev.asterism.server.cli.ServeCommand");
    }

    @Test
    void aLoginComesFromTheEnvironment() throws IOException, InterruptedException, SQLException {
        try (GuardedServer server = new GuardedServer(folder)) {
            Map<String, String> environment = Map.of("ASTERISM_USER", "rita", "ASTERISM_PASSWORD", "wrong");
            copy(JAR, "unpacked/lib/asterism.jar");
            Path launcher = copy(ROOT.resolve("bin/asterism"), "unpacked/bin/asterism");
            Exit.assertOneLine(
                    1,
                    "28P01",
                    launch(launcher, environment, "backup", server.server().url(), "new"));
        }
    }

    @Test
    void aCheckoutIsBuiltWhenItsSourcesAreNewerThanItsJar() throws IOException, InterruptedException {
        Path launcher = copy(ROOT.resolve("bin/asterism"), "a checkout/bin/asterism");
        Path checkout = copy(ROOT.resolve("pom.xml"), "a checkout/pom.xml").getParent();
        for (String module : List.of(
                "text", "storage", "executor", "formats", "planner", "driver", "engine", "packaging", "server")) {
            copy(ROOT.resolve(module + "/pom.xml"), "a checkout/" + module + "/pom.xml");
            Files.createDirectories(checkout.resolve(module + "/src/main"));
        }
        Path maven = Files.writeString(
                Files.createDirectory(folder.resolve("tools")).resolve("mvn"),
                "#!/bin/sh\nmkdir -p server/target && cp \"$BUILT\" server/target/\n");
        assertThat(maven.toFile().setExecutable(true)).isTrue();
        Map<String, String> environment =
                Map.of("PATH", maven.getParent() + File.pathSeparator + System.getenv("PATH"), "BUILT", JAR.toString());

        assertThat(launch(launcher, environment, "--version").err()).contains("Building");
        assertThat(launch(launcher, environment, "--version").err()).doesNotContain("Building");
        Path source = Files.createFile(checkout.resolve("planner/src/main/New.java"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(2)));
        Exit rebuilt = launch(launcher, environment, "--version");
        assertThat(rebuilt.err()).contains("Building");
        assertThat(rebuilt.succeeded()).startsWith("Asterism ");
    }
}
