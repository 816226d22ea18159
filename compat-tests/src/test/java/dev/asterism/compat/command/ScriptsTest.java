package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.assertOneLine;
import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code asterism sql} does with the scripts of {@code psql}, embedded and through a server that may use no files. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ScriptsTest {
    @Parameter
    boolean remote;

    @TempDir
    Path folder;

    private LocalServer server;
    private String url;

    @BeforeEach
    void open() throws SQLException, IOException {
        server = LocalServer.start();
        server.database().restrictFiles(List.of());
        url = remote ? server.server().url() : "jdbc:asterism:file:" + folder.resolve("data");
        run("CREATE TABLE t (n INTEGER PRIMARY KEY, s TEXT DEFAULT 'none');").succeeded();
    }

    @AfterEach
    void close() throws SQLException {
        server.close();
    }

    private Exit run(String script, String... options) throws IOException {
        return run(script.replace("FOLDER", folder.toString()).getBytes(StandardCharsets.UTF_8), options);
    }

    private Exit run(byte[] script, String... options) throws IOException {
        Path file = Files.write(folder.resolve("s.sql"), script);
        return asterism(
                Stream.concat(Stream.of("sql", url, "--format", "csv", "-f", file.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    private String rows() throws IOException {
        return run("COPY (SELECT * FROM t ORDER BY n) TO STDOUT").succeeded();
    }

    @Test
    void rowsFollowTheirCopy() throws IOException {
        assertThat(run("""
                \\restrict key
                COPY public.t (s, n) FROM stdin;
                it's; -- no comment\t1
                \\N\t2
                a\\tb\\\\.é\t3
                \\.
                COPY t (n) FROM stdin; SELECT count(*) AS loaded FROM t;
                4
                \\.
                COPY t FROM stdin;
                \\.
                \\unrestrict key
                """)).isEqualTo(new Exit(0, "loaded\n4\n", ""));
        assertThat(rows()).isEqualTo("1\tit's; -- no comment\n2\t\\N\n3\ta\\tb\\\\.é\n4\tnone\n");
    }

    @Test
    void nothingIsDetectedInCsvOnTheStream() throws IOException {
        run("CREATE TABLE w (a TEXT, b TEXT);\nCOPY w FROM STDIN CSV;\na,b\n# x;y,NULL\n,\n\"\",\"q\"\"\"\nTotal,\n\\.\n"
                        + "COPY w FROM STDIN (FORMAT csv, HEADER);\nb,other\n1,2\n\\.\n")
                .succeeded();
        assertThat(run("COPY w TO STDOUT CSV").succeeded())
                .isEqualTo("a,b\n# x;y,NULL\n,\n\"\",\"q\"\"\"\nTotal,\n1,2\n");
    }

    @Test
    void aDumpThatWasCutShortLoadsNoPartOfATable() throws IOException {
        assertOneLine(1, "ends among the rows", run("COPY t FROM stdin;\n1\ta\n2\tb", "--keep-going"));
        assertThat(rows()).isEmpty();
    }

    @Test
    void aDumpNamesItsOwnEncoding() throws IOException {
        run("SET client_encoding = 'WIN1252';\nCOPY t FROM stdin;\n1\t€é\n\\.\n".getBytes("windows-1252"))
                .succeeded();
        assertThat(rows()).isEqualTo("1\t€é\n");
        assertOneLine(1, "0A000", asterism("sql", url, "-c", "SET client_encoding = 'LATIN1'"));
    }

    @Test
    void whatAnAbsentRoleOwnedInADumpIsKept() throws IOException {
        String giveAway = "ALTER TABLE public.t OWNER TO postgres;\n";
        assertThat(run("--\n-- PostgreSQL database dump\n--\n" + giveAway.repeat(2)))
                .isEqualTo(new Exit(0, "", "Notice: role \"postgres\" does not exist, so what it owned is yours\n"));
        assertOneLine(1, "42704", run(giveAway));
    }

    @Test
    void goesOnAfterFailuresAndListsThem() throws IOException {
        String trigger = "CREATE TRIGGER g AFTER UPDATE ON t EXECUTE FUNCTION f();\n";
        Exit exit = run(trigger.repeat(5) + """
                COPY missing FROM stdin;
                DROP TABLE t;
                \\.
                \\connect other
                INSERT INTO t VALUES (1, 'kept
                \\q ;');
                """, "--keep-going");
        assertThat(exit.status()).isOne();
        assertThat(exit.err().replace(folder + "/", ""))
                .containsSubsequence(
                        "7 statements failed:\n",
                        "  s.sql:1, s.sql:2, s.sql:3 and 2 more: CREATE TRIGGER is not supported (SQLSTATE 0A000)\n",
                        "  s.sql:6: ",
                        "42P01",
                        "  s.sql:9: \\connect is not supported");
        assertThat(rows()).isEqualTo("1\tkept\\n\\\\q ;\n");
    }

    @Test
    void aTransactionWithAFailureCommitsNothing() throws IOException {
        assertThat(run("""
                INSERT INTO t VALUES (1, 'old');
                BEGIN; TRUNCATE t; SELECT 1 / 0; INSERT INTO t VALUES (2, 'skipped'); COMMIT;
                BEGIN; SAVEPOINT p; SELECT 1 / 0; ROLLBACK TO p; INSERT INTO t VALUES (3, 'new'); COMMIT;
                """, "--keep-going").err()).contains("2 statements failed");
        assertThat(rows()).isEqualTo("1\told\n3\tnew\n");
    }

    @Test
    void aStreamObeysPrivilegesAndPolicies() throws IOException {
        run("""
                INSERT INTO t VALUES (1, 'open'), (2, 'hidden');
                CREATE ROLE clerk;
                ALTER TABLE t ENABLE ROW LEVEL SECURITY;
                CREATE POLICY low ON t USING (n < 2);
                """).succeeded();
        String asClerk = "SET ROLE clerk;\n";
        assertOneLine(1, "42501", run(asClerk + "COPY t TO STDOUT"));
        assertOneLine(1, "42501", run(asClerk + "COPY t FROM STDIN;\n0\tnew\n\\.\n"));
        run("GRANT SELECT, INSERT ON t TO clerk").succeeded();
        assertOneLine(1, "42501", run(asClerk + "COPY t FROM STDIN;\n3\tnew\n\\.\n"));
        assertOneLine(1, "25006", run("BEGIN READ ONLY; COPY t FROM STDIN;\n0\tnew\n\\.\n"));
        assertThat(run(asClerk + "COPY t FROM STDIN;\n0\tnew\n\\.\nCOPY t TO STDOUT")
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder("1\topen", "0\tnew");
        assertOneLine(1, "REJECTS", run("COPY t FROM STDIN (REJECTS 'FOLDER/bad.csv');\nx\ty\n\\.\n"));
        assertOneLine(1, "PARTITION_BY", run("\\copy t TO FOLDER/parts (PARTITION_BY (n))"));
    }

    @Test
    void aRestrictedScriptRunsNoCommand() throws IOException {
        assertOneLine(1, "42501", run("\\restrict key\n\\copy t TO FOLDER/out.csv\n"));
        assertOneLine(1, "42501", run("\\restrict key\n\\unrestrict other\n"));
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    @Test
    void copiesFilesOfThisMachine() throws IOException {
        Path file = Files.writeString(folder.resolve("it's.csv"), "s;n\na;1\nb;2\n");
        run("""
                \\copy t from 'FOLDER/it''s.csv'
                \\copy (SELECT n + 2 AS n, s FROM t) to FOLDER/more.parquet
                \\COPY t (n, s) FROM FOLDER/more.parquet;
                \\copy t to 'FOLDER/it''s.csv' with csv header encoding 'UTF8' escape '"'
                """).succeeded();
        assertThat(file).hasContent("n,s\n1,a\n2,b\n3,a\n4,b\n");
        assertOneLine(1, "22012", run("\\copy (SELECT n / 0 FROM t) to 'FOLDER/it''s.csv'"));
        assertThat(file).hasContent("n,s\n1,a\n2,b\n3,a\n4,b\n");
        assertOneLine(1, "no such file", run("\\copy t from FOLDER/none.csv"));
        assertOneLine(1, "\\copy TABLE FROM", run("\\copy t from program 'ls'"));
    }

    @Test
    void sendsResultsToAFileAndIncludesScripts() throws IOException {
        Files.writeString(folder.resolve("part.sql"), "SELECT 1 AS filed;\n\\q\nSELECT 0;");
        assertThat(run("\\o FOLDER/out.csv\n\\ir part.sql\n\\o\nSELECT 2 AS shown")
                        .succeeded())
                .isEqualTo("shown\n2\n");
        assertThat(folder.resolve("out.csv")).hasContent("filed\n1\n");
        assertOneLine(1, "deep", run("\\ir s.sql"));
        assertOneLine(1, "no command \\gset", run("DELETE FROM t RETURNING n \\gset"));
    }

    @Test
    void describesTablesByPattern() throws IOException {
        run("""
                CREATE SCHEMA old;
                CREATE TABLE old.t_line (n INTEGER REFERENCES t ON DELETE CASCADE);
                CREATE TABLE tXline (n INTEGER);
                CREATE VIEW "t.view" AS SELECT n FROM t WHERE n > 7;
                CREATE MATERIALIZED VIEW total AS SELECT count(*) AS n FROM t;
                CREATE SEQUENCE ticket;
                CREATE FUNCTION twice(n INTEGER) RETURNS INTEGER RETURN 2 * n;
                """).succeeded();
        assertThat(run("\\dt T_*").succeeded()).isEqualTo("schema,name,type,comment\nold,t_line,base table,\n");
        assertThat(run("\\dt+ public.t?line").succeeded()).hasLineCount(2).contains("tXline");
        assertThat(run("\\dt '; --").succeeded()).hasLineCount(1);
        assertThat(run("\\dm\n\\ds t*\n\\df tw*\n\\dn o*\n\\di t").succeeded())
                .contains("total", "ticket", "twice", "old", "t_pkey");
        assertThat(run("\\d t").succeeded())
                .containsSubsequence("n,INTEGER", "PRIMARY KEY (n)", "old.t_line,n,t_line_n_fkey,cascade");
        assertThat(run("\\d old.*").succeeded()).contains("REFERENCES public.t");
        assertThat(run("\\d \"t.view\"\n\\d total\n\\d information_schema.tables")
                        .succeeded())
                .contains("n > 7", "count(*)", "table_type");
        assertOneLine(1, "42P01", run("\\d nothing"));
    }
}
