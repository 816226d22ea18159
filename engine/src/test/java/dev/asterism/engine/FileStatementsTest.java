package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports, file functions, patterns and loads that make their table. */
class FileStatementsTest {
    @TempDir
    Path folder;

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    private List<String> listing() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private static Result execute(Session session, String sql) throws SQLException {
        try (Result result = session.execute(sql, List.of(), ExecutionOptions.defaults())) {
            return result;
        }
    }

    @Test
    void aLoadMakesItsTableAndSaysWhatItFound() throws Exception {
        Path file = write("a.csv", "Report\nZip;Total\n01234;1.000,5\n7\n");
        try (Sql sql = Sql.open("mem:")) {
            AsterismConnection connection = sql.connection().unwrap(AsterismConnection.class);
            Sql.fails("22P04", () -> connection.load("t", file, Map.of(), bytes -> {}));
            sql.fails("42P01", "SELECT * FROM t");
            AsterismConnection.Loaded loaded =
                    connection.load("t", file, Map.of("rejects", folder + "/bad.csv"), bytes -> {});
            assertThat(loaded.created()).isTrue();
            assertThat(loaded.rejectedRows()).isEqualTo(1);
            assertThat(String.join("\n", loaded.notices()))
                    .contains("delimiter ';'", "header on line 2", "decimal commas", "Zip VARCHAR, Total NUMERIC");
            assertThat(sql.rows("SELECT * FROM t")).containsExactly("01234|1000.5");
            assertThat(sql.rows("SELECT line, \"column\", \"row\" FROM read_csv('" + folder + "/bad.csv')"))
                    .containsExactly("4|Total|7");
            sql.fails("22023", "COPY t FROM '" + file + "' (REJECTS '" + file + "')");
        }
    }

    @Test
    void aQuerySaysWhatItGuessed() throws Exception {
        Path file = write("a.csv", "Report\nname,n\na,1\n");
        try (Sql sql = Sql.open("mem:");
                Statement statement = sql.connection().createStatement()) {
            statement.execute("SELECT * FROM read_csv('" + file + "')");
            assertThat(statement.getWarnings().getMessage()).contains("header on line 2", "skipped");
            statement.execute("CREATE TABLE t (day DATE)");
            statement.execute("COPY t FROM '" + write("b.csv", "2024-01-31 00:00:00.000\n") + "'");
            assertThat((Throwable) statement.getWarnings().getNextWarning()).isNull();
            statement.execute("COPY t FROM '" + write("c.csv", "2024-01-31 00:00:01\n") + "'");
            assertThat(statement.getWarnings().getNextWarning().getMessage()).contains("dropped from day");
        }
    }

    @Test
    void aPatternReadsFilesOfAnyDialectAndOrder() throws Exception {
        write("1.csv", "a,b\n1,x\n");
        write("2.csv", "B;A\ny;2,5\n");
        write("3.csv", "");
        write(".hidden.csv", "a,b\n9,z\n");
        write("in/[4].csv", "a,b\n4,w\n");
        try (Sql sql = Sql.open("mem:")) {
            assertThat(sql.rows("SELECT * FROM read_csv('" + folder + "/*.csv')"))
                    .containsExactly("1|x", "2.5|y");
            sql.run(
                    "CREATE TABLE t (a DOUBLE, b TEXT)",
                    "COPY t FROM '" + folder + "/**/*.csv'",
                    "COPY t FROM '" + folder + "/in/[4].csv'");
            assertThat(sql.rows("SELECT b FROM t")).containsExactly("x", "y", "w", "w");
            sql.fails("58P01", "COPY t FROM '" + folder + "/*.txt'");
            write("5.csv", "a,c\n1,2\n");
            assertThat(sql.fails("22P04", "SELECT * FROM read_csv('" + folder + "/*.csv')"))
                    .contains("5.csv");
        }
    }

    @Test
    void viewsAndRepeatedQueriesFollowTheFile() throws Exception {
        Path file = write("a.csv", "a,b\n1,x\n");
        FileTime old = FileTime.fromMillis(0);
        Files.setLastModifiedTime(file, old);
        String query = "SELECT * FROM read_csv('" + file + "')";
        try (Sql sql = Sql.open("mem:")) {
            sql.run("CREATE VIEW v AS " + query);
            assertThat(sql.rows(query)).containsExactly("1|x");
            Files.setLastModifiedTime(write("a.csv", "b,a\ny,2\n"), old);
            assertThat(sql.rows(query)).containsExactly("y|2");
            assertThat(sql.rows("SELECT * FROM v")).containsExactly("2|y");
            write("a.csv", "a,b\n2.5,x\n");
            assertThat(sql.fails("42804", "SELECT * FROM v")).contains("create the view again");
            write("a.csv", "a,c\n2,x\n");
            assertThat(sql.fails("42703", "SELECT * FROM v")).contains("\"b\"");
        }
    }

    @Test
    void aQueryReadsOnlyTheColumnsThatItUses() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            String file = "'" + folder + "/a.parquet'";
            sql.run("COPY (SELECT 1 AS a, 300 AS b, 3 AS c) TO " + file, "CREATE TABLE t (a INTEGER, b TINYINT)");
            assertThat(String.join("\n", sql.rows("EXPLAIN SELECT c FROM read_parquet(" + file + ")")))
                    .contains("columns=[2]");
            assertThat(sql.rows("SELECT count(*) FROM read_parquet(" + file + ") p JOIN read_parquet(" + file
                            + ") q USING (a)"))
                    .containsExactly("1");
            assertThat(sql.fails("22003", "COPY t FROM " + file)).contains("a.parquet, row 1, column b");
        }
    }

    @Test
    void aFailedExportLeavesTheOldFile() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            for (String name : List.of("a.csv", "a.parquet")) {
                Path file = write(name, "old");
                sql.fails(
                        "22012", "COPY (SELECT 1 / (50000 - n) FROM generate_series(1, 50000) g(n)) TO '" + file + "'");
                sql.fails("42601", "COPY (SELECT 1) TO '" + file + "' (NO_SUCH 1)");
                assertThat(file).hasContent("old");
            }
            sql.fails("58P01", "COPY (SELECT 1) TO '" + folder + "/missing/a.csv'");
            sql.fails("42809", "COPY (SELECT 1) TO '" + folder + "'");
            assertThat(listing()).containsExactly("a.csv", "a.parquet");
        }
    }

    @Test
    void anExportForASpreadsheetHoldsNoFormula() throws Exception {
        Path file = folder.resolve("a.csv");
        try (Sql sql = Sql.open("mem:")) {
            String copy = "COPY (SELECT '=1+1' AS \"@a\", -2 AS b, ' -x' AS c) TO '" + file + "'";
            sql.run(copy + " (SPREADSHEET)");
            assertThat(Files.readString(file)).isEqualTo("\uFEFF\"'@a\",b,c\n\"'=1+1\",-2,\"' -x\"\n");
            for (String spelling : List.of("true", "false")) {
                sql.run("COPY (SELECT -2 AS a, -1.5::numeric AS b) TO '%s' (SPREADSHEET, AS_POSTGRESQL %s)"
                        .formatted(file, spelling));
                assertThat(Files.readString(file)).isEqualTo("\uFEFFa,b\n-2,-1.5\n");
            }
            sql.run(copy + " (FORMAT csv)");
            assertThat(Files.readString(file)).isEqualTo("=1+1,-2,\" -x\"\n");
        }
    }

    @Test
    void aTimeoutStopsReadingAndWriting() throws Exception {
        Path file = write("a.csv", "a\n" + "2024-01-31 10:11:12\n".repeat(400_000));
        try (Sql sql = Sql.open("mem:")) {
            sql.run("CREATE TABLE t (a INTEGER)", "SET statement_timeout = 1");
            sql.fails("57014", "SELECT * FROM read_csv('" + file + "') LIMIT 1");
            sql.fails("57014", "COPY t FROM '" + file + "' (REJECTS '" + folder + "/bad.csv')");
            sql.fails("57014", "COPY (SELECT * FROM generate_series(1, 1000000000)) TO '" + folder + "/b.parquet'");
            assertThat(listing()).containsExactly("a.csv");
        }
    }

    @Test
    void aRestrictedDatabaseKeepsEveryUseOfFilesInside() throws Exception {
        Path secret = write("outside/a.csv", "a\n2\n");
        Path allowed = write("allowed/a.csv", "a\n1\n").getParent();
        Files.createSymbolicLink(allowed.resolve("away"), secret.getParent());
        Files.createSymbolicLink(allowed.resolve("out.txt"), secret);
        Files.createSymbolicLink(allowed.resolve("dangling.log"), folder.resolve("outside/new.csv"));
        try (Database database = Database.open(allowed.resolve("db"), Map.of())) {
            execute(database.openSession(Map.of()), "CREATE VIEW v AS SELECT * FROM read_csv('" + secret + "')");
            execute(database.openSession(Map.of()), "SELECT * FROM v");
            database.restrictFiles(List.of(allowed));
            Session session = database.openSession(Map.of());
            execute(session, "CREATE TABLE t (a INTEGER)");
            assertThat(execute(session, "COPY t FROM '**/*.csv'").updateCount()).isEqualTo(1);
            execute(session, "COPY t TO 'b.csv'");
            assertThat(allowed.resolve("b.csv")).hasContent("a\n1\n");
            Sql.fails("42501", () -> execute(session, "SELECT * FROM v"));
            for (String name : List.of(
                    secret.toString(), "../outside/*.csv", "away/*.csv", "*.txt", folder + "/*/a.csv", "db/LOCK")) {
                Sql.fails("42501", () -> execute(session, "SELECT * FROM read_csv('" + name + "')"));
            }
            for (String name : List.of(
                    secret.toString(), "../new.csv", "away/new.csv", "out.txt", "dangling.log", "db/MANIFEST")) {
                Sql.fails("42501", () -> execute(session, "COPY t TO '" + name + "'"));
                Sql.fails("42501", () -> execute(session, "COPY t FROM 'a.csv' (REJECTS '" + name + "')"));
            }
            assertThat(secret).hasContent("a\n2\n");
            assertThat(secret.resolveSibling("new.csv")).doesNotExist();
        }
    }
}
