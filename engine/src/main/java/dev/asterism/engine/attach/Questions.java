package dev.asterism.engine.attach;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks another database small queries about itself, in a step of an exchange, which can cancel them. */
record Questions(Connection connection, Exchange exchange) {
    interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    /** What a reader makes of the whole result. */
    <T> T result(String sql, List<String> values, Reader<T> reader) throws SQLException {
        try (PreparedStatement statement = exchange.watch(connection.prepareStatement(sql))) {
            for (int i = 0; i < values.size(); i++) {
                statement.setString(i + 1, values.get(i));
            }
            try (ResultSet rows = statement.executeQuery()) {
                return reader.read(rows);
            }
        } finally {
            exchange.stopWatching();
        }
    }

    /** What a reader makes of each row. */
    <T> List<T> rows(String sql, List<String> values, Reader<T> reader) throws SQLException {
        return result(sql, values, rows -> {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        });
    }

    @Nullable
    String firstValue(String sql, List<String> values) throws SQLException {
        List<String> all = rows(sql, values, row -> row.getString(1));
        return all.isEmpty() ? null : all.get(0);
    }
}
