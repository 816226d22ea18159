package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest {
    @TempDir
    Path folder;

    private String copy(String target, String content, String options) throws IOException {
        return "COPY %s FROM '%s' %s"
                .formatted(target, Files.writeString(folder.resolve("rows.csv"), content), options);
    }

    @Test
    void loadsInFileOrderAndFillsDefaults() throws Exception {
        List<String> lines = IntStream.range(0, 60_000)
                .mapToObj(n -> "name number " + n + "|" + n)
                .toList();
        try (Sql sql = Sql.open("mem:?threads=3")) {
            sql.run("CREATE TABLE t (id INTEGER PRIMARY KEY, kind TEXT DEFAULT 'new', name TEXT)");
            String copy = copy("t (name, id)", String.join("|\n", lines) + "|", "(FORMAT csv, DELIMITER '|')");
            assertThat(sql.connection().createStatement().executeUpdate(copy)).isEqualTo(lines.size());
            assertThat(sql.rows("SELECT name, id FROM t WHERE kind = 'new'")).isEqualTo(lines);
        }
    }

    @Test
    void theEndsOfTheCalendarSurviveFiles() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            sql.run(
                    "SET TIME ZONE 'America/Denver'",
                    "CREATE TABLE t (d DATE, s TIMESTAMP, z TIMESTAMPTZ)",
                    "CREATE TABLE back (d DATE, s TIMESTAMP, z TIMESTAMPTZ)");
            for (String value : List.of("infinity", "-infinity", "10000-01-01", "0001-12-31 BC", "0001-01-01")) {
                sql.run("INSERT INTO t VALUES ('%1$s', '%1$s', '%1$s')".formatted(value));
            }
            for (String name : List.of("ends.csv", "ends.parquet")) {
                Path file = folder.resolve(name);
                sql.run("COPY t TO '" + file + "'", "TRUNCATE back", "COPY back FROM '" + file + "'");
                assertThat(sql.rows("SELECT * FROM back")).hasSize(5).isEqualTo(sql.rows("SELECT * FROM t"));
            }
            Path file = Files.writeString(folder.resolve("open.csv"), "ends\n2024-01-31\ninfinity\n");
            assertThat(sql.rows("SELECT ends + 1 FROM read_csv('" + file + "')"))
                    .containsExactly("2024-02-01", "infinity");
        }
    }

    @Test
    void aFailedLoadLeavesTheTableAsItWas() throws Exception {
        try (Sql sql = Sql.open("mem:?batch_rows=1")) {
            sql.run(
                    "CREATE TABLE t (id INTEGER PRIMARY KEY, day DATE CHECK (day > DATE '2000-01-01'))",
                    "INSERT INTO t VALUES (9, NULL)");
            String start = "id,day\n1,2024-01-31\n";
            assertThat(sql.fails("22008", copy("t", start + "2,2024-02-30\n", "(HEADER true)")))
                    .contains("rows.csv, line 3, column day", "2024-02-30");
            assertThat(sql.fails("23505", copy("t", start + "9,\n", "(HEADER)")))
                    .contains("rows.csv, line 3: duplicate key (id)=(9)");
            assertThat(sql.fails("23505", copy("t", start + "\n2,\n1,\n", "")))
                    .contains("rows.csv, line 5: ")
                    .endsWith("rows.csv, line 2");
            assertThat(sql.fails("23514", copy("t", start + "2,1999-01-01\n", "")))
                    .contains("rows.csv, line 3: the row (2, 1999");
            sql.run("CREATE TABLE child (note TEXT, id BIGINT REFERENCES t)");
            assertThat(sql.fails(
                            "23503",
                            copy(
                                    "child",
                                    "note,id\n\"a\nb\",9\nc,x\nd,8\n",
                                    "(REJECTS '%s')".formatted(folder.resolve("bad.csv")))))
                    .contains("rows.csv, line 5: key (id)=(8)");
            assertThat(sql.fails("23503", copy("child (id)", "{\"id\":9}\n{\"id\":7}", "")))
                    .contains("rows.csv, line 2: ");
            assertThat(sql.rows("SELECT id FROM t")).containsExactly("9");
        }
    }

    @Test
    void aColumnThatTheFileLacksNeedsADefault() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            sql.run("CREATE TABLE t (id INTEGER, yr INTEGER, kind TEXT DEFAULT 'new')");
            assertThat(sql.fails("22P04", copy("t", ",id,kind\n0,1,a\n", ""))).contains("lacks the column yr");
            assertThat(sql.fails("22P04", copy("t", "id,yr,sort\n1,2,a\n", ""))).contains("lacks kind", "sort");
            sql.run(copy("t", "yr,id\n2024,1\n", ""));
            sql.run(copy("t (id)", "id,sort\n2,a\n", ""));
            sql.run(copy("t", "id\n3\n", "(NULL_PADDING)"));
            assertThat(sql.rows("SELECT * FROM t")).containsExactly("1|2024|new", "2|null|new", "3|null|new");
        }
    }

    @Test
    void namingTheFormatWritesAsPostgresqlDoes() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            Path file = folder.resolve("out.csv");
            sql.run("COPY (SELECT CAST('\\x00ff' AS VARBINARY)) TO '%s' (FORMAT csv)".formatted(file));
            assertThat(file).hasContent("\"\\x00ff\"");
        }
    }

    @Test
    void aBadStatementIsNamed() throws Exception {
        try (Sql sql = Sql.open("mem:")) {
            sql.run("CREATE TABLE t (a INTEGER)", "CREATE VIEW v AS SELECT a FROM t");
            sql.fails("58P01", "COPY t FROM '" + folder.resolve("missing.csv") + "'");
            sql.fails("58P01", "COPY t FROM '" + Files.createDirectory(folder.resolve("empty")) + "'");
            sql.fails("42809", copy("v", "1", ""));
            sql.fails("42703", copy("t (b)", "1", ""));
            sql.fails("42701", copy("t (a, A)", "1,1", ""));
            assertThat(sql.fails("22P04", copy("t", "1", "(FORMAT parquet)"))).contains("not a Parquet file");
            assertThat(sql.fails("0A000", copy("t", "1", "(FORMAT binary)"))).contains("binary");
        }
    }

    @Test
    void aRestrictedDatabaseReadsOnlyUnderItsFolders() throws Exception {
        Path allowed = Files.createDirectories(folder.resolve("allowed/inner")).getParent();
        Path outside = Files.writeString(
                Files.createDirectory(folder.resolve("allowed-not")).resolve("a.csv"), "2");
        Files.writeString(allowed.resolve("a.csv"), "1");
        Files.createSymbolicLink(allowed.resolve("out.csv"), outside);
        Files.createSymbolicLink(allowed.resolve("away"), outside.getParent());
        Files.createSymbolicLink(allowed.resolve("dangling.csv"), folder.resolve("missing.csv"));
        Files.createSymbolicLink(allowed.resolve("in.csv"), allowed.resolve("a.csv"));
        try (Database database = Database.inMemory(Map.of())) {
            database.restrictFiles(List.of(allowed));
            Session session = database.openSession(Map.of());
            execute(session, "CREATE TABLE t (a INTEGER)");
            for (String name : List.of(allowed + "/a.csv", "a.csv", "inner/../a.csv", "in.csv")) {
                assertThat(execute(session, "COPY t FROM '" + name + "'"))
                        .as(name)
                        .isEqualTo(1);
            }
            for (String name : List.of(
                    outside.toString(),
                    folder + "/missing.csv",
                    "../allowed-not/a.csv",
                    "out.csv",
                    "away/a.csv",
                    "away/missing.csv",
                    "away/../allowed/a.csv",
                    "dangling.csv")) {
                Sql.fails("42501", () -> execute(session, "COPY t FROM '" + name + "'"));
            }
            Sql.fails("58P01", () -> execute(session, "COPY t FROM 'missing.csv'"));
            assertThat(Sql.fails("58P01", () -> execute(session, "COPY t TO 'missing/a.csv'")))
                    .contains("no folder");
            database.restrictFiles(List.of());
            Sql.fails("42501", () -> execute(database.openSession(Map.of()), "COPY t FROM '" + allowed + "/a.csv'"));
        }
    }

    private static long execute(Session session, String sql) throws SQLException {
        return session.execute(sql, List.of(), ExecutionOptions.defaults()).updateCount();
    }
}
