package dev.asterism.benchmarks.command;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One run of a query, from sending its text to having read every value.
 *
 * @param found whether any value was other than NULL or a count of zero
 */
record Reading(double millis, boolean found) {
    private static final AtomicLong SENT = new AtomicLong();

    /** A numbered comment makes each text new, as the texts of tools are. */
    static Reading of(Connection connection, String sql) throws SQLException {
        String text = "/* run " + SENT.incrementAndGet() + " */ " + sql;
        boolean found = false;
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(text)) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    Object value = rows.getObject(column);
                    found |= value != null && !(value instanceof Long count && count == 0);
                }
            }
        }
        return new Reading((System.nanoTime() - start) / 1e6, found);
    }
}
