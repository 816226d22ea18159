package com.example.sales;

import dev.asterism.jdbc.AsterismConnection;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes a small star schema, loads its facts from a CSV file, and sums them by two dimensions. */
public final class SalesReport {
    private SalesReport() {}

    /** The argument, if there is one, is the URL of an empty database to use in place of one in memory. */
    public static void main(String[] arguments) throws SQLException, IOException {
        try (Connection connection =
                DriverManager.getConnection(arguments.length > 0 ? arguments[0] : "jdbc:asterism:mem:")) {
            load(connection);
            revenue(connection, 2024).forEach(System.out::println);
        }
    }

    static void load(Connection connection) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE shop (shop_id INTEGER PRIMARY KEY, country VARCHAR)");
            statement.execute("INSERT INTO shop VALUES (1, 'Norway'), (2, 'Peru'), (3, 'Norway')");
            statement.execute("CREATE TABLE product (product_id INTEGER PRIMARY KEY, category VARCHAR)");
            statement.execute("INSERT INTO product VALUES (1, 'tea'), (2, 'tea'), (3, 'coffee')");
            statement.execute("""
                    CREATE TABLE sale (
                      shop_id INTEGER REFERENCES shop, product_id INTEGER REFERENCES product,
                      sold DATE, amount DECIMAL(12, 2)
                    ) ORDER BY (sold)""");
        }
        try (InputStream sales = SalesReport.class.getResourceAsStream("sales.csv")) {
            connection.unwrap(AsterismConnection.class).load("sale", sales, "sales.csv", Map.of(), bytes -> {});
        }
    }

    static List<String> revenue(Connection connection, int year) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("""
                SELECT country, category, SUM(amount)
                FROM sale JOIN shop USING (shop_id) JOIN product USING (product_id)
                WHERE EXTRACT(YEAR FROM sold) = ?
                GROUP BY country, category
                ORDER BY country, category""")) {
            query.setInt(1, year);
            List<String> lines = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    lines.add(rows.getString(1) + ", " + rows.getString(2) + ": " + rows.getBigDecimal(3));
                }
            }
            return lines;
        }
    }
}
