package dev.asterism.jdbc.backend;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** Opens sessions inside this JVM. The engine supplies it through {@link java.util.ServiceLoader}. */
public interface EmbeddedProvider {
    /** Opens the database stored in a folder, making it if it is missing. Options are {@code SET} names and values. */
    Session openFile(Path directory, Map<String, String> options) throws SQLException;

    /** Opens the in-memory database of a name, or a private one for the empty name. */
    Session openMemory(String name, Map<String, String> options) throws SQLException;
}
