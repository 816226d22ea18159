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
 * Does what the commands usually do, so that the launcher can have the JVM archive the classes that this takes. It opens
 * no port and no terminal: the classes for those are only loaded.
 */
public final class Rehearsal {
    private static final List<String> LOADED_PACKAGES = List.of(
            "dev/asterism/jdbc/",
            "dev/asterism/server/",
            "org/jline/reader/",
            "org/jline/terminal/",
            "org/jline/utils/",
            "org/jline/keymap/");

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

    /** The argument is an empty folder to work in. */
    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Path folder = Path.of(arguments[0]);
        Path file = Files.writeString(
                folder.resolve("sale.csv"), "shop,sold,amount\n1,2024-01-31,1.50\n2,2024-02-29,2.25\n");
        String url = "jdbc:asterism:file:" + folder.resolve("data");

        run("load", url, "sale", file.toString());
        run("sql", url, "-c", STATEMENTS);
        run("sql", "jdbc:asterism:mem:", "--format", "csv", "-c", "SELECT 1");
        run("--help");
        loadPackages();
    }

    private static void run(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        if (Main.run(new ProcessScreen(), nowhere, nowhere, arguments) != 0) {
            throw new IllegalStateException("failed: " + String.join(" ", arguments));
        }
    }

    private static void loadPackages() throws IOException, URISyntaxException {
        Path jar = Path.of(Rehearsal.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            entries.stream()
                    .map(ZipEntry::getName)
                    .filter(name ->
                            name.endsWith(".class") && LOADED_PACKAGES.stream().anyMatch(name::startsWith))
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
