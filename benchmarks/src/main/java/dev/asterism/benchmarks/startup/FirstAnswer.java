package dev.asterism.benchmarks.startup;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least program that connects to a URL, reads every value of some queries, and prints how many rows each had. */
public final class FirstAnswer {
    private FirstAnswer() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement()) {
            for (int query = 1; query < arguments.length; query++) {
                try (ResultSet rows = statement.executeQuery(arguments[query])) {
                    System.out.println(read(rows));
                }
            }
        }
    }

    private static long read(ResultSet rows) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        long count = 0;
        for (; rows.next(); count++) {
            for (int column = 1; column <= columns; column++) {
                rows.getObject(column);
            }
        }
        return count;
    }
}
