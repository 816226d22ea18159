package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Answer;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times two pieces of work in turns, compares answers, and prints a line for each comparison. */
final class Turns {
    private final PrintWriter out;
    private boolean agreed = true;

    interface Work {
        void run() throws SQLException;
    }

    Turns(PrintWriter out) {
        this.out = out;
    }

    void printHeading() {
        out.printf("%n%-46s %10s %10s %7s  %s%n", "median, ms", "Asterism", "beside", "ratio", "beside what");
    }

    /** Returns whether every answer agreed. */
    boolean printVerdict() {
        out.printf("%n%s%n", agreed ? "All answers agree." : "FAILED: an answer differs.");
        return agreed;
    }

    /** The two take turns, after one turn each that is not counted. */
    void compare(String label, int turns, Work measured, Work beside, String besideWhat) throws SQLException {
        measured.run();
        beside.run();
        List<Double> measuredTimes = new ArrayList<>();
        List<Double> besideTimes = new ArrayList<>();
        for (int turn = 0; turn < turns; turn++) {
            measuredTimes.add(time(measured));
            besideTimes.add(time(beside));
        }
        print(label, measuredTimes, besideTimes, besideWhat);
    }

    void print(String label, List<Double> measured, List<Double> beside, String besideWhat) {
        double time = Timings.median(measured);
        double besideTime = Timings.median(beside);
        out.printf(
                Locale.ROOT, "%-46s %10.2f %10.2f %7.2f  %s%n", label, time, besideTime, time / besideTime, besideWhat);
    }

    void expectSame(Connection connection, String sql, Connection other, String otherSql) throws SQLException {
        Answer.of(connection, sql)
                .differenceInAnyOrder(Answer.of(other, otherSql))
                .ifPresent(difference -> {
                    agreed = false;
                    out.println(difference);
                });
    }

    static double time(Work work) throws SQLException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
