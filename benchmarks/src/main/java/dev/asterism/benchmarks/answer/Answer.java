package dev.asterism.benchmarks.answer;

import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The whole result of a query, in the engine-neutral values of {@link Cells}. */
public record Answer(List<JDBCType> types, List<List<@Nullable Object>> rows) {

    public static Answer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return read(result);
        }
    }

    public static Answer read(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<JDBCType> types = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            types.add(type(columns, column));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>(types.size());
            for (int i = 0; i < types.size(); i++) {
                row.add(Cells.read(result, i + 1, types.get(i)));
            }
            rows.add(row);
        }
        return new Answer(types, rows);
    }

    /** Drivers have several codes for one type; this picks one. */
    private static JDBCType type(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        if (name.equalsIgnoreCase("timestamptz")) {
            return JDBCType.TIMESTAMP_WITH_TIMEZONE;
        }
        if (name.equalsIgnoreCase("uuid")) {
            return JDBCType.OTHER;
        }
        int code = columns.getColumnType(column);
        return switch (code) {
            case Types.BIT -> JDBCType.BOOLEAN;
            case Types.NUMERIC -> JDBCType.DECIMAL;
            case Types.FLOAT -> JDBCType.DOUBLE;
            case Types.BINARY, Types.BLOB -> JDBCType.VARBINARY;
            default -> JDBCType.valueOf(code);
        };
    }

    /** How this differs from the expected answer when the order of rows counts. */
    public Optional<String> differenceInOrder(Answer expected) {
        if (types.size() != expected.types.size()) {
            return Optional.of("%d columns, expected %d".formatted(types.size(), expected.types.size()));
        }
        if (rows.size() != expected.rows.size()) {
            return Optional.of("%d rows, expected %d".formatted(rows.size(), expected.rows.size()));
        }
        for (int i = 0; i < rows.size(); i++) {
            if (!agree(rows.get(i), expected.rows.get(i))) {
                return Optional.of(
                        "row %d is %s, expected %s".formatted(i + 1, text(rows.get(i)), text(expected.rows.get(i))));
            }
        }
        return Optional.empty();
    }

    /** How this differs from the expected answer as a bag of rows. */
    public Optional<String> differenceInAnyOrder(Answer expected) {
        if (types.size() != expected.types.size() || rows.size() != expected.rows.size()) {
            return differenceInOrder(expected);
        }
        // Numbers that differ only by rounding may sort differently, so a row's partner is near, not always opposite.
        Deque<List<@Nullable Object>> unmatched = new ArrayDeque<>(expected.sortedRows());
        for (List<@Nullable Object> row : sortedRows()) {
            if (!removePartner(row, unmatched)) {
                return Optional.of("unexpected row %s; the first unmatched row is %s"
                        .formatted(text(row), text(unmatched.getFirst())));
            }
        }
        return Optional.empty();
    }

    private static boolean removePartner(List<@Nullable Object> row, Deque<List<@Nullable Object>> candidates) {
        for (Iterator<List<@Nullable Object>> each = candidates.iterator(); each.hasNext(); ) {
            if (agree(row, each.next())) {
                each.remove();
                return true;
            }
        }
        return false;
    }

    private List<List<@Nullable Object>> sortedRows() {
        return rows.stream()
                .sorted((left, right) -> Arrays.compare(left.toArray(), right.toArray(), Cells::compare))
                .toList();
    }

    private static boolean agree(List<@Nullable Object> left, List<@Nullable Object> right) {
        return IntStream.range(0, left.size()).allMatch(i -> Cells.agree(left.get(i), right.get(i)));
    }

    private static String text(List<@Nullable Object> row) {
        return row.stream().map(Cells::text).collect(Collectors.joining(", ", "(", ")"));
    }

    @Override
    public String toString() {
        return rows.stream().map(Answer::text).collect(Collectors.joining(" ", "[", "]"));
    }
}
