package dev.asterism.compat.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The rows of the test's tables at one moment. Every write stamps its rows with a number of its own, so a row's values
 * identify its version.
 */
record Ledger(Map<String, Set<List<Object>>> tables) {
    /** Parents first. */
    static final List<String> TABLES = List.of("parent", "child", "entry");

    static List<String> schema(String onDelete) {
        return List.of(
                "CREATE TABLE parent (id INTEGER PRIMARY KEY, code VARCHAR(9) UNIQUE, amount INTEGER CHECK (amount >= 0), stamp INTEGER)",
                "CREATE TABLE child (id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES parent (id) ON DELETE %s, amount INTEGER NOT NULL, stamp INTEGER)"
                        .formatted(onDelete),
                "CREATE TABLE entry (id INTEGER, code VARCHAR(9), amount INTEGER, stamp INTEGER)");
    }

    static Ledger read(Connection connection) throws SQLException {
        Map<String, Set<List<Object>>> tables = new HashMap<>();
        for (String table : TABLES) {
            Set<List<Object>> rows = new HashSet<>();
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery("SELECT * FROM " + table)) {
                while (result.next()) {
                    List<Object> row = Arrays.asList(
                            result.getObject(1), result.getObject(2), result.getObject(3), result.getObject(4));
                    assertThat(rows.add(row)).as("%s holds %s once", table, row).isTrue();
                }
            }
            tables.put(table, rows);
        }
        return new Ledger(tables);
    }

    /** These rows with a transaction's changes; empty when a row that it changed is no longer among them. */
    Optional<Ledger> with(Ledger before, Ledger after) {
        Map<String, Set<List<Object>>> merged = new HashMap<>();
        for (String table : TABLES) {
            Set<List<Object>> rows = new HashSet<>(tables.get(table));
            for (List<Object> row : before.tables.get(table)) {
                if (!after.tables.get(table).contains(row) && !rows.remove(row)) {
                    return Optional.empty();
                }
            }
            after.tables.get(table).stream()
                    .filter(row -> !before.tables.get(table).contains(row))
                    .forEach(rows::add);
            merged.put(table, rows);
        }
        return Optional.of(new Ledger(merged));
    }

    /** Makes these the rows of an oracle that commits by hand. False when its constraints refuse them. */
    boolean copyTo(Connection oracle) throws SQLException {
        oracle.rollback();
        try (Statement statement = oracle.createStatement()) {
            statement.execute("DELETE FROM entry; DELETE FROM child; DELETE FROM parent");
        }
        for (String table : TABLES) {
            try (PreparedStatement insert = oracle.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, ?, ?)")) {
                for (List<Object> row : tables.get(table)) {
                    for (int column = 0; column < row.size(); column++) {
                        insert.setObject(column + 1, row.get(column));
                    }
                    insert.executeUpdate();
                }
            } catch (SQLIntegrityConstraintViolationException refused) {
                return false;
            }
        }
        oracle.commit();
        return true;
    }
}
