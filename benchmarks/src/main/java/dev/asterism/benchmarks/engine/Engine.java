package dev.asterism.benchmarks.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** An engine with its database, which has a folder to itself. */
public record Engine(String name, Path folder, Connector connector) {

    /** Opens the database. */
    public interface Connector {
        Connection connect() throws SQLException;
    }

    public static Engine asterism(Path folder, int threads, Map<String, String> options) {
        Properties properties = new Properties();
        properties.setProperty("threads", Integer.toString(threads));
        options.forEach(properties::setProperty);
        return new Engine(
                "Asterism", folder, () -> DriverManager.getConnection("jdbc:asterism:file:" + folder, properties));
    }

    public static Engine duckDb(Path folder, int threads) {
        return new Engine("DuckDB", folder, () -> DuckDb.inFile(folder.resolve("data.duckdb"), threads));
    }

    public Connection connect() throws SQLException {
        return connector.connect();
    }

    public long storedBytes() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** Leaves an empty folder. */
    public void erase() throws IOException {
        Files.createDirectories(folder);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
