package dev.asterism.compat.memory;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;

/**
 * An embedded database in a JVM of its own, with a small heap, which ends at the first {@link OutOfMemoryError}. It runs
 * a statement for each line, and answers with a line.
 */
final class SqlProcess implements AutoCloseable {
    /** Has the statement's result left open after its first row. */
    static final String LEAVE_OPEN = "/* open */";

    private final Process process;
    private final PrintStream requests;
    private final BufferedReader answers;

    SqlProcess(String heap, String url) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heap,
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SqlProcess.class.getName(),
                        url)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        requests = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
        answers = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8));
    }

    /** "N rows", or a failure's SQLSTATE and message; or how the process ended. */
    String run(String sql) throws IOException {
        requests.println(sql);
        return Objects.requireNonNullElse(answers.readLine(), "the process ended");
    }

    /** Kills the process, which gets no chance to tidy up. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            for (String sql = lines.readLine(); sql != null; sql = lines.readLine()) {
                System.out.println(answer(connection, sql));
            }
        }
    }

    private static String answer(Connection connection, String sql) {
        try {
            if (sql.startsWith(LEAVE_OPEN)) {
                return connection.createStatement().executeQuery(sql).next() ? "open" : "0 rows";
            }
            return Queries.count(connection, sql) + " rows";
        } catch (SQLException failure) {
            return failure.getSQLState() + " " + failure.getMessage();
        }
    }
}
