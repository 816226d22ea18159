package dev.asterism.server.cli;

import dev.asterism.server.terminal.ProcessScreen;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Does what the commands usually do, so that the launcher can have the JVM archive the classes that this takes, and from
 * Java 25 which of their methods are worth compiling. It opens no port and no terminal: the classes for those are only
 * loaded.
 */
public final class Rehearsal {
    private static final int ROUNDS = 6;

    private static final List<String> CLIENT_PACKAGES = List.of(
            "dev/asterism/jdbc/",
            "dev/asterism/server/shell/",
            "dev/asterism/server/output/",
            "dev/asterism/server/terminal/",
            "org/jline/reader/",
            "org/jline/terminal/",
            "org/jline/utils/",
            "org/jline/keymap/");

    private static final List<String> SERVER_PACKAGES =
            List.of("dev/asterism/", "org/eclipse/jetty/", "org/apache/calcite/avatica/remote/");

    private static final String STATEMENTS = """
            CREATE TABLE shop (id INTEGER PRIMARY KEY, town VARCHAR);
            INSERT INTO shop VALUES (1, 'Oslo'), (2, 'Lima');
            UPDATE shop SET town = upper(town) WHERE id = 1;
            CHECKPOINT;
            SELECT town, EXTRACT(YEAR FROM sold), COUNT(*), SUM(amount), AVG(amount) FROM sale JOIN shop ON shop = id
            WHERE sold > DATE '2024-01-01' AND town LIKE 'L%' GROUP BY 1, 2 ORDER BY 4 DESC LIMIT 10;
            SELECT * FROM sale LEFT JOIN shop ON shop = id ORDER BY amount;
            SELECT * FROM information_schema.columns;
            DESCRIBE sale
            """;

    private Rehearsal() {}

    /** The arguments are an empty folder to work in, and {@code client} or {@code server}. */
    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Path folder = Path.of(arguments[0]);
        Path file = Files.writeString(
                folder.resolve("sale.csv"), "shop,sold,amount\n1,2024-01-31,1.50\n2,2024-02-29,2.25\n");
        String url = "jdbc:asterism:file:" + folder.resolve("data");

        run("load", url, "sale", file.toString());
        run("sql", url, "-c", STATEMENTS);
        String star = "jdbc:asterism:file:" + folder.resolve("star");
        run("sql", star, "-c", String.join(";", WarmUp.TABLES));
        for (int round = 0; round < ROUNDS; round++) {
            run("sql", star, "--format", "csv", "-c", String.join(";", WarmUp.queriesOf(round)));
        }
        run("sql", "jdbc:asterism:mem:", "-c", "SELECT 1");
        run("--help");
        loadPackages(arguments[1].equals("server") ? SERVER_PACKAGES : CLIENT_PACKAGES);
    }

    private static void run(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        if (Main.run(new ProcessScreen(), nowhere, nowhere, arguments) != 0) {
            throw new IllegalStateException("failed: " + String.join(" ", arguments));
        }
    }

    private static void loadPackages(List<String> packages) throws IOException, URISyntaxException {
        Path jar = Path.of(Rehearsal.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            entries.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && packages.stream().anyMatch(name::startsWith))
                    .forEach(name -> load(
                            name.substring(0, name.length() - ".class".length()).replace('/', '.')));
        }
    }

    private static void load(String className) {
        try {
            Class.forName(className, false, Rehearsal.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError forAnotherPlatform) {
            // It stays out of the archive.
        }
    }
}
