package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Ssb;
import dev.asterism.benchmarks.suite.SuiteTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Times loading SSB's tables afresh from files. */
record LoadRace(Connection ours, Connection theirs, List<SuiteTable> tables, int runs, Turns turns) {
    private static final int LOADS = 3;

    /** Prints the times for CSV and for JSON Lines, which DuckDB writes, and returns whether every answer agreed. */
    boolean csvAndJson(Path csvFolder, Path jsonFolder) throws SQLException, IOException {
        String quoted = Files.createDirectories(jsonFolder).toString().replace("'", "''");
        for (SuiteTable table : tables) {
            Turns.execute(theirs, "COPY %s TO '%s/%1$s.jsonl' (FORMAT json)".formatted(table.name(), quoted));
        }
        turns.printHeading();
        time("load all tables from CSV", table -> table.copyStatement(csvFolder));
        time(
                "load all tables from JSON Lines",
                table -> "COPY %s FROM '%s/%1$s.jsonl' (FORMAT json)".formatted(table.name(), quoted));
        return turns.printVerdict();
    }

    /** The first load of each engine is not counted. */
    void time(String label, Function<SuiteTable, String> copy) throws SQLException {
        List<Double> ourTimes = new ArrayList<>();
        List<Double> theirTimes = new ArrayList<>();
        int counted = Math.min(runs, LOADS);
        for (int load = 0; load <= counted; load++) {
            ourTimes.add(reload(ours, copy));
            theirTimes.add(reload(theirs, copy));
        }
        turns.print(label, ourTimes.subList(1, counted + 1), theirTimes.subList(1, counted + 1), "DuckDB");
        for (Query query : new Ssb().queries()) {
            turns.expectSame(ours, query.sql(), theirs, query.sql());
        }
    }

    private double reload(Connection connection, Function<SuiteTable, String> copy) throws SQLException {
        for (SuiteTable table : tables) {
            Turns.execute(connection, "DROP TABLE " + table.name());
        }
        Turns.execute(connection, "CHECKPOINT");
        return Turns.time(() -> {
            for (SuiteTable table : tables) {
                Turns.execute(connection, table.createStatement(false));
                Turns.execute(connection, copy.apply(table));
            }
            Turns.execute(connection, "CHECKPOINT");
        });
    }
}
