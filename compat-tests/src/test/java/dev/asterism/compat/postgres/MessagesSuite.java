package dev.asterism.compat.postgres;

import static dev.asterism.compat.postgres.WireClient.sized;
import static dev.asterism.compat.postgres.WireClient.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a server answers to each kind of message. The answers are PostgreSQL's, and one subclass checks them there. */
@Timeout(60)
abstract class MessagesSuite {
    WireClient client;

    /** Connects to a database that was empty when the test began. */
    abstract WireClient connect() throws Exception;

    @BeforeEach
    void open() throws Exception {
        client = connect();
        client.query(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR(5)); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL)");
    }

    @AfterEach
    void close() throws IOException {
        client.close();
    }

    static void is(List<String> replies, String expected) {
        assertThat(String.join(", ", replies)).isEqualTo(expected);
    }

    private void countIs(int rows) throws IOException {
        assertThat(client.query("SELECT count(*) FROM t")).contains("D " + rows);
    }

    @Test
    void aSimpleQueryIsOneTransaction() throws IOException {
        is(client.query(" ; -- nothing"), "I, Z I");
        is(
                client.query("SELECT Id AS MyId, name AS \"Name\" FROM T WHERE id = 3; DELETE FROM t WHERE id > 9"),
                "T myid:23|Name:1043/9, D 3|NULL, C SELECT 1, C DELETE 0, Z I");
        is(
                client.query("INSERT INTO t VALUES (4); INSERT INTO t VALUES (1); SELECT 1"),
                "C INSERT 0 1, E 23505 t_pkey, Z I");
        countIs(3);
        is(
                client.query("INSERT INTO t VALUES (4); COMMIT; INSERT INTO t VALUES (5); INSERT INTO t VALUES (1)"),
                "C INSERT 0 1, N 25P01, C COMMIT, C INSERT 0 1, E 23505 t_pkey, Z I");
        countIs(4);
        is(client.query("DELETE FROM t; COMMIT;\nSELECT '\uD83D\uDE00' FROM FROM"), "E 42601 at 40, Z I");
        is(client.query("DELETE FROM t; BEGIN"), "C DELETE 4, C BEGIN, Z T");
        is(client.query("ROLLBACK; SAVEPOINT s"), "C ROLLBACK, E 25P01, Z I");
        countIs(4);
    }

    @Test
    void aFailedTransactionTakesOnlyARollback() throws IOException {
        is(
                client.query("BEGIN; BEGIN; DELETE FROM t WHERE id = 1; SAVEPOINT s"),
                "C BEGIN, N 25001, C BEGIN, C DELETE 1, C SAVEPOINT, Z T");
        is(client.query("SELECT * FROM nowhere"), "E 42P01, Z E");
        is(client.query("SELECT 1"), "E 25P02, Z E");
        is(client.run("SELECT 1").sync(), "E 25P02, Z E");
        is(client.query("ROLLBACK TO other"), "E 3B001, Z E");
        is(client.run("ROLLBACK TO s").run("RELEASE s").sync(), "1, 2, C ROLLBACK, 1, 2, C RELEASE, Z T");
        countIs(2);
        is(client.bind("", "missing").sync(), "E 26000, Z E");
        is(client.query("COMMIT"), "C ROLLBACK, Z I");
        countIs(3);
    }

    @Test
    void aPipelineIsOneTransactionAndSkipsToItsSync() throws IOException {
        String insert = "INSERT INTO t VALUES ($1)";
        client.run(insert, "4")
                .run(insert, "1")
                .run(insert, "5")
                .send('S')
                .run(insert, "6")
                .run(insert, "7")
                .send('S');
        is(client.replies(), "1, 2, C INSERT 0 1, 1, 2, E 23505 t_pkey, Z I");
        is(client.replies(), "1, 2, C INSERT 0 1, 1, 2, C INSERT 0 1, Z I");
        countIs(5);
        is(
                client.run("CREATE TABLE u (n INTEGER)")
                        .run("INSERT INTO u VALUES (1)")
                        .run("")
                        .sync(),
                "1, 2, C CREATE TABLE, 1, 2, C INSERT 0 1, 1, 2, I, Z I");
    }

    @Test
    void parametersAreInferredOrDeclared() throws IOException {
        is(
                client.parse("s", "SELECT $3 AS c, id + $1 AS n FROM t WHERE id = $2 LIMIT $4", 20, 705)
                        .send('D', 'S', "s")
                        .sync(),
                "1, t 20|23|25|20, T c:25|n:20, Z I");
        is(
                client.bind("", "s", "5000000000", "2", "x", "1").execute("", 0).sync(),
                "2, D x|5000000002, C SELECT 1, Z I");
        is(client.bind("", "s", "1", "2", "x", "0").execute("", 0).sync(), "2, C SELECT 0, Z I");
        is(client.bind("", "s", "1").sync(), "E 08P01, Z I");
        is(client.parse("s", "SELECT 1").sync(), "E 42P05, Z I");
        is(
                client.parse("", "SELECT 1 AS n", 23)
                        .send('D', 'S', "")
                        .bind("", "", "7")
                        .execute("", 0)
                        .sync(),
                "1, t 23, T n:23, 2, D 1, C SELECT 1, Z I");
        is(
                client.parse("", "SELECT id FROM t WHERE id::bigint = ANY ($1) AND id < $2 + 0.5")
                        .send('D', 'S', "")
                        .bind("", "", "{2,3}", "2.25")
                        .execute("", 0)
                        .sync(),
                "1, t 1016|1700, T id:23, 2, D 2, C SELECT 1, Z I");
        assertThat(client.run("SELECT * FROM t WHERE id = $1", "one").sync()).endsWith("E 22P02", "Z I");
        is(
                client.parse("", "SELECT 1; SELECT 2").sync().stream()
                        .map(reply -> reply.replaceFirst(" at.*", ""))
                        .toList(),
                "E 42601, Z I");
    }

    @Test
    void portalsGiveTheirRowsInPartsAndEndWithTheirTransaction() throws IOException {
        client.query("BEGIN");
        client.parse("s", "SELECT id FROM t ORDER BY id").bind("a", "s").bind("b", "s");
        is(client.execute("a", 2).execute("b", 1).sync(), "1, 2, 2, D 1, D 2, s, D 1, s, Z T");
        is(
                client.execute("a", 2)
                        .execute("a", 2)
                        .execute("b", 2)
                        .execute("b", 2)
                        .sync(),
                "D 3, C SELECT 1, C SELECT 0, D 2, D 3, s, C SELECT 0, Z T");
        is(client.send('C', 'P', "a").send('C', 'P', "none").send('D', 'P', "b").sync(), "3, 3, T id:23, Z T");
        is(
                client.parse("", "DELETE FROM t RETURNING 1")
                        .bind("", "")
                        .execute("", 2)
                        .execute("", 2)
                        .sync(),
                "1, 2, D 1, D 1, s, D 1, C DELETE 1, Z T");
        is(client.bind("b", "s").sync(), "E 42P03, Z E");
        client.query("ROLLBACK");
        is(client.execute("b", 0).sync(), "E 34000, Z I");
        client.bind("c", "s").execute("c", 1).send('H');
        is(List.of(client.reply(), client.reply(), client.reply()), "2, D 1, s");
        is(client.sync(), "Z I");
        is(client.execute("c", 1).sync(), "E 34000, Z I");
    }

    @Test
    void sqlAndTheProtocolShareTheirStatementsAndCursors() throws IOException {
        client.parse("one", "SELECT name FROM t WHERE id = $1").sync();
        is(
                client.query("EXECUTE one(2); DEALLOCATE one; PREPARE two AS SELECT id FROM t WHERE id > $1"),
                "T name:1043/9, D b, C SELECT 1, C DEALLOCATE, C PREPARE, Z I");
        is(client.bind("", "one", "1").sync(), "E 26000, Z I");
        is(
                client.send('D', 'S', "two").bind("", "two", "2").execute("", 0).sync(),
                "t 23, T id:23, 2, D 3, C SELECT 1, Z I");
        client.run("BEGIN")
                .run("DECLARE c CURSOR FOR SELECT id FROM t WHERE id > $1 ORDER BY id", "1")
                .send('D', 'P', "c");
        is(
                client.run("MOVE c")
                        .run("FETCH 5 FROM c")
                        .run("CLOSE c")
                        .run("COMMIT")
                        .sync(),
                "1, 2, C BEGIN, 1, 2, C DECLARE CURSOR, T id:23, 1, 2, C MOVE 1, 1, 2, D 3, C FETCH 1, 1, 2, C CLOSE CURSOR, 1, 2, C COMMIT, Z I");
        is(client.query("DISCARD ALL"), "C DISCARD ALL, Z I");
        is(client.bind("", "two", "2").sync(), "E 26000, Z I");
    }

    @Test
    void aChangedResultIsRefusedBeforeAnythingIsWritten() throws IOException {
        client.parse("read", "SELECT * FROM t")
                .parse("write", "DELETE FROM t RETURNING *")
                .sync();
        client.query("ALTER TABLE t ADD COLUMN more INTEGER");
        for (String name : List.of("read", "write")) {
            assertThat(client.bind("", name).execute("", 0).sync()).endsWith("E 0A000", "Z I");
        }
        countIs(3);
    }

    @Test
    void copyTakesRowsThatAreCutAnywhere() throws IOException {
        is(client.query("COPY t FROM STDIN"), "G 0 2");
        for (byte each : utf8("4\t\u00e9\\tx\n5\t\\N\n")) {
            client.send('d', (Object) new byte[] {each});
        }
        is(client.send('H').send('c').replies(), "C COPY 2, Z I");
        is(
                client.query("COPY (SELECT * FROM t WHERE id > 3 ORDER BY id) TO STDOUT"),
                "H 0 2, d 4\t\u00e9\\tx, d 5\t\\N, c, C COPY 2, Z I");
        is(client.run("COPY t (name, id) FROM STDIN (FORMAT csv, HEADER)").sync(), "1, 2, G 0 2");
        is(
                client.send('d', utf8("x,y\n\"a,\"\"\",6\n\"\",7\nNULL,8\n\\.\n"))
                        .send('c')
                        .sync(),
                "C COPY 3, Z I");
        is(
                client.query("COPY (SELECT name, id > 6 AS b FROM t WHERE id > 4 ORDER BY id) TO STDOUT CSV HEADER"),
                "H 0 2, d name,b, d ,f, d \"a,\"\"\",f, d \"\",t, d NULL,t, c, C COPY 4, Z I");
        for (String format : List.of("text", "csv")) {
            client.query("COPY t FROM STDIN (FORMAT " + format + ")");
            is(client.send('c').replies(), "C COPY 0, Z I");
        }
    }

    @Test
    void aCopyThatFailsLoadsNothing() throws IOException {
        is(client.query("COPY nowhere FROM STDIN"), "E 42P01, Z I");
        client.query("COPY t FROM STDIN");
        is(client.send('d', utf8("9\tx\n")).send('f', "gave up").replies(), "E 57014, Z I");
        client.query("COPY t FROM STDIN");
        is(client.send('d', utf8("9\tx\nten\ty\n")).send('c').replies(), "E 22P02, Z I");
        client.query("COPY t FROM STDIN BINARY");
        is(
                client.send('d', utf8("not the header at all"))
                        .send('d', utf8("more"))
                        .send('c')
                        .replies(),
                "E 22P04, Z I");
        countIs(3);
    }

    @Test
    void aChangedSettingIsReported() throws IOException {
        assertThat(client.settings())
                .containsEntry("TimeZone", "UTC")
                .containsEntry("integer_datetimes", "on")
                .containsEntry("standard_conforming_strings", "on");
        client.query("SET TIME ZONE 'Asia/Tokyo'; SET application_name = 'report'");
        assertThat(client.settings())
                .containsEntry("TimeZone", "Asia/Tokyo")
                .containsEntry("application_name", "report");
        client.query("RESET ALL");
        assertThat(client.settings()).containsEntry("TimeZone", "UTC");
    }

    /** Each value goes out in both formats, and comes back in both as a parameter. */
    @Test
    void everyTypeTravelsAsTextAndAsBinary() throws IOException {
        client.query("SET TIME ZONE 'America/St_Johns'");
        for (List<String> sample : samples()) {
            String type = sample.get(0);
            String text = sample.get(1);
            byte[] binary = HexFormat.of().parseHex(sample.get(2));
            String shown = text.isEmpty() ? "D" : "D " + text.strip();
            client.parse("", "SELECT $1::" + type).bind("", "", text).execute("", 0);
            client.send('B', "", "", (short) 1, (short) 1, (short) 1, sized(binary), (short) 0)
                    .execute("", 0);
            client.send('B', "", "", (short) 0, (short) 1, sized(text), (short) 1, (short) 1)
                    .execute("", 0);
            assertThat(client.sync().stream().filter(reply -> reply.matches("(?s)[DE].*")))
                    .as(type + " " + text)
                    .containsExactly(shown, shown, ("D " + WireClient.readable(binary)).strip());
        }
    }

    /** Each line has a type, a value's text and its binary form. */
    static List<List<String>> samples() throws IOException {
        try (InputStream file = MessagesSuite.class.getResourceAsStream("/postgres/values.txt")) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> List.of(line.split("\\|", -1)))
                    .toList();
        }
    }
}
