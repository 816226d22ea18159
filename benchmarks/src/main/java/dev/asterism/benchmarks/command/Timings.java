package dev.asterism.benchmarks.command;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The times of one query on one engine, from sending its text to having read every value. The first is cold. */
final class Timings {
    private final Connection connection;
    private final String sql;
    private final List<Double> millis = new ArrayList<>();

    Timings(Connection connection, String sql) {
        this.connection = connection;
        this.sql = sql;
    }

    void measure() throws SQLException {
        millis.add(Reading.of(connection, sql).millis());
    }

    double cold() {
        return millis.get(0);
    }

    /** The median of all runs but the first. */
    double warm() {
        return median(millis.subList(1, millis.size()));
    }

    static double median(List<Double> times) {
        List<Double> sorted = times.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
