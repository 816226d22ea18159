package dev.asterism.benchmarks.soak;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A star whose every value follows from a row's id, so that the right answers are known without a database. Writers
 * change the fact table all the time, but only in ways that keep each group's sum.
 */
final class Shop {
    static final int REGIONS = 5;
    static final int CATEGORIES = 20;
    private static final int CUSTOMERS = 50_000;
    private static final int PRODUCTS = 2003;

    private final int rows;
    private final long[][] sums = new long[REGIONS][CATEGORIES];

    Shop(int rows) {
        this.rows = rows;
        for (long id = 0; id < rows; id++) {
            sums[(int) (customer(id) % REGIONS)][(int) (product(id) % CATEGORIES)] += amount(id);
        }
    }

    static long customer(long id) {
        return id * 7919 % CUSTOMERS;
    }

    static long product(long id) {
        return id * 31 % PRODUCTS;
    }

    static long amount(long id) {
        return id * 104_729 % 9973;
    }

    int rows() {
        return rows;
    }

    void load(Connection connection) throws SQLException {
        String ids = " FROM generate_series(CAST(0 AS BIGINT), %d - 1) AS g(i)";
        try (Statement statement = connection.createStatement()) {
            for (String sql : List.of(
                    "CREATE TABLE customer (id INT PRIMARY KEY, region INT, name TEXT)",
                    "CREATE TABLE product (id INT PRIMARY KEY, category INT)",
                    """
                    CREATE TABLE sale (id BIGINT PRIMARY KEY, customer INT REFERENCES customer,
                      product INT REFERENCES product, amount BIGINT, revision BIGINT)""",
                    "INSERT INTO customer SELECT i, i % " + REGIONS + ", 'customer ' || i" + ids.formatted(CUSTOMERS),
                    "INSERT INTO product SELECT i, i % " + CATEGORIES + ids.formatted(PRODUCTS),
                    "INSERT INTO sale SELECT i, i * 7919 % " + CUSTOMERS + ", i * 31 % " + PRODUCTS
                            + ", i * 104729 % 9973, 0" + ids.formatted(rows),
                    "CHECKPOINT")) {
                statement.execute(sql);
            }
        }
    }

    /** With literals, as a dashboard would send it. */
    static String starQuery(int region, int categories) {
        return """
                SELECT category, sum(amount) FROM sale
                JOIN customer ON sale.customer = customer.id JOIN product ON sale.product = product.id
                WHERE region = %d AND category < %d GROUP BY category ORDER BY category""".formatted(region, categories);
    }

    void checkStar(ResultSet result, int region, int categories) throws SQLException {
        List<List<Long>> expected = IntStream.range(0, categories)
                .mapToObj(category -> List.of((long) category, sums[region][category]))
                .toList();
        WrongAnswer.unlessEqual(expected, numbers(result), "the star query of region " + region);
    }

    /** Once every writer has tidied up, the table is as it was loaded. */
    void checkWhole(Connection connection) throws SQLException {
        long total = Arrays.stream(sums).flatMapToLong(Arrays::stream).sum();
        try (Statement statement = connection.createStatement()) {
            WrongAnswer.unlessEqual(
                    List.of(List.of((long) rows, (long) rows, total)),
                    numbers(statement.executeQuery("SELECT count(*), count(DISTINCT id), sum(amount) FROM sale")),
                    "the whole table");
        }
    }

    /** Reads and closes a result of whole numbers. */
    static List<List<Long>> numbers(ResultSet result) throws SQLException {
        try (result) {
            List<List<Long>> rows = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<Long> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(result.getLong(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
