package dev.asterism.server.demo;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A query's answer, and how long it took.
 *
 * @param rows the column labels, and then the rows
 */
record Timing(List<List<String>> rows, double firstMillis, double medianMillis) {
    private static final int REPEATS = 10;

    static Timing of(Statement statement, String sql) throws SQLException {
        long start = System.nanoTime();
        List<List<String>> rows = rows(statement, sql);
        double first = millisSince(start);
        double[] repeats = new double[REPEATS];
        for (int i = 0; i < REPEATS; i++) {
            start = System.nanoTime();
            rows(statement, sql);
            repeats[i] = millisSince(start);
        }
        Arrays.sort(repeats);
        return new Timing(rows, first, repeats[REPEATS / 2]);
    }

    /** The words follow the time, and say how it was reached. */
    void print(PrintWriter out, String how) {
        out.println();
        for (List<String> row : rows) {
            out.println(row.stream().map("%15s"::formatted).collect(Collectors.joining()));
        }
        out.printf(
                Locale.ROOT,
                "%n%.1f ms%s (median of %d runs; the first took %.0f ms)%n",
                medianMillis,
                how,
                REPEATS,
                firstMillis);
    }

    /** The column labels, then the rows. */
    static List<List<String>> rows(Statement statement, String sql) throws SQLException {
        try (ResultSet result = statement.executeQuery(sql)) {
            List<String> labels = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                labels.add(result.getMetaData().getColumnLabel(column));
            }
            List<List<String>> rows = new ArrayList<>(List.of(labels));
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= labels.size(); column++) {
                    row.add(Objects.toString(result.getString(column), "NULL"));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }
}
