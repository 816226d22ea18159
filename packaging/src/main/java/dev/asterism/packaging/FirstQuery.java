package dev.asterism.packaging;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A program that makes a small star, or that opens it and asks a usual question. */
public final class FirstQuery {
    private static final List<String> TABLES = List.of(
            "CREATE TABLE shop AS SELECT i AS id, 'town ' || i % 9 AS town, i % 7 AS size FROM generate_series(0, 999) s(i)",
            "CREATE TABLE day AS SELECT i AS id, 2020 + i / 365 AS yr FROM generate_series(0, 1999) s(i)",
            """
            CREATE TABLE sale AS SELECT i * 7 % 1000 AS shop, i * 31 % 2000 AS day, i % 50 AS units, i * 17 % 99999 AS price
            FROM generate_series(1, 50000) s(i)
            """,
            "CHECKPOINT");

    private static final String QUERY = """
            SELECT yr, town, sum(units * price) FROM sale, shop, day
            WHERE shop = shop.id AND day = day.id AND town > 'town 3' AND yr = 2021 AND units BETWEEN 5 AND 30
            GROUP BY yr, town ORDER BY yr, 3 DESC
            """;

    /** The JVM initializes this between opening the database and asking. */
    static final class Asking {
        private Asking() {}

        static void ask(Statement statement) throws SQLException {
            try (ResultSet rows = statement.executeQuery(QUERY)) {
                while (rows.next()) {
                    rows.getObject(rows.getMetaData().getColumnCount());
                }
            }
        }
    }

    private FirstQuery() {}

    /** The arguments are the database's folder, and {@code make} or {@code ask}. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:file:" + arguments[0]);
                Statement statement = connection.createStatement()) {
            if (arguments[1].equals("ask")) {
                Asking.ask(statement);
            } else {
                for (String sql : TABLES) {
                    statement.execute(sql);
                }
            }
        }
    }
}
