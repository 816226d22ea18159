package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.server.output.OutputFormat;
import dev.asterism.server.shell.Editor;
import dev.asterism.server.shell.Presentation;
import dev.asterism.server.shell.ScriptRunner;
import dev.asterism.server.shell.Shell;
import dev.asterism.server.shell.StatementRunner;
import dev.asterism.server.terminal.ProgressBar;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a person at a terminal sees. */
@Timeout(120)
class TerminalTest {
    private static final String MEMORY = "jdbc:asterism:mem:";

    @TempDir
    Path folder;

    private static String shown(int width, String sql, String... options) {
        String[] arguments = Stream.concat(Stream.of("sql", MEMORY, "-c", sql), Stream.of(options))
                .toArray(String[]::new);
        return asterism(new TypedScreen(width, ""), arguments).succeeded();
    }

    /** Everything that the shell answers to some keys, as CSV. */
    private String typed(String keys) throws SQLException, IOException {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        Screen screen = new TypedScreen(80, keys);
        try (AsterismConnection connection = DriverManager.getConnection(MEMORY).unwrap(AsterismConnection.class);
                StatementRunner runner = new StatementRunner(
                        connection, new Presentation(OutputFormat.CSV, 40, false), screen, out, out)) {
            Sql.run(
                    connection,
                    "CREATE TABLE orders (amount INT, \"Order Date\" INT)",
                    "INSERT INTO orders VALUES (5, 7)",
                    "CREATE TABLE stock (amperes INT)");
            new Shell(
                            runner,
                            new ScriptRunner(runner, false),
                            screen,
                            folder.resolve("history"),
                            new Editor("sed -i s/draft/final/"))
                    .run();
        }
        return text.toString();
    }

    @Test
    void aLongResultShowsItsEnds() {
        assertThat(shown(
                        80,
                        "SELECT i * 25 AS n, CASE WHEN i > 1 THEN '日本' END AS s FROM generate_series(1, 5) AS g(i)",
                        "--max-rows",
                        "4"))
                .isEqualTo("""
                ┌─────────┬─────────┐
                │    n    │    s    │
                │ integer │ varchar │
                ├─────────┼─────────┤
                │      25 │ NULL    │
                │      50 │ 日本    │
                │    ·    │    ·    │
                │     100 │ 日本    │
                │     125 │ 日本    │
                └─────────┴─────────┘
                5 rows (4 shown)
                """);
        assertThat(shown(80, Sql.series(150_000))).contains(" 40 │").endsWith("150,000 rows (40 shown)\n");
        assertThat(shown(80, Sql.series(1500), "--max-rows", "0")).hasLineCount(1506);
    }

    @Test
    void aTableFitsEveryWidthAndCutsNoNumber() {
        String sql =
                "SELECT 1234567890123 AS a_rather_long_name_for_a_column, repeat('日本 語', i) AS b, i AS c, DATE '2024-01-31' AS d, repeat('x', 90) AS e FROM generate_series(1, 12) AS g(i)";
        for (int width = 22; width < 240; width += 7) {
            List<String> lines = shown(width, sql).lines().toList();
            List<String> box = lines.subList(0, lines.size() - 1);
            assertThat(box.stream().map(VisibleText::width).distinct())
                    .hasSize(1)
                    .allMatch(atMost(width));
            assertThat(box.get(4)).contains("1234567890123");
        }
        assertThat(shown(60, sql)).endsWith("12 rows, 5 columns (2 shown)\n");
    }

    private static Predicate<Integer> atMost(int limit) {
        return width -> width <= limit;
    }

    @Test
    void noValueOrNameCommandsTheTerminal() {
        String sql = "SELECT chr(27) || '[2J' || chr(155) || chr(8238) || chr(7) AS \"\033]0;x\"";
        for (String format : List.of("table", "csv", "json", "lines")) {
            assertThat(shown(80, sql, "--format", format))
                    .contains("[2J")
                    .doesNotContain("\033", "\u009b", String.valueOf((char) 8238), "\007");
        }
        assertThat(asterism(new TypedScreen(80, ""), "sql", MEMORY, "-c", "SELECT \"\033[2J\"")
                        .err())
                .contains("^")
                .doesNotContain("\033");
        assertThat(asterism("sql", MEMORY, "--format", "csv", "-c", "SELECT chr(27) AS a")
                        .out())
                .isEqualTo("a\n\033\n");
    }

    @Test
    void aCaretStandsUnderThePlaceOfAnError() {
        assertThat(asterism(new TypedScreen(40, ""), "sql", MEMORY, "-c", "SELECT 1,\n\t'日本', nothing")
                        .err())
                .endsWith("\n   '日本', nothing\n           ^\n");
        List<String> lines = asterism(
                        new TypedScreen(40, ""),
                        "sql",
                        MEMORY,
                        "-c",
                        "SELECT " + "1, ".repeat(50) + "nothing" + ", 2".repeat(50))
                .err()
                .lines()
                .toList();
        assertThat(lines.get(1)).hasSizeLessThan(40);
        assertThat(lines.get(1).indexOf("nothing")).isEqualTo(lines.get(2).indexOf('^'));
    }

    @Test
    void aStatementRunsAtItsSemicolonAndAnErrorEndsOnlyItself() throws SQLException, IOException {
        assertThat(
                        typed(
                                "SELECT nothing;\nSELECT 'a;\nb' AS\nx;\n\\d orders\n\\dt\n\\di\n\\nonsense\n\\q\nSELECT 'never';\n"))
                .containsSubsequence(
                        "42703",
                        "x\n\"a;\\nb\"\n",
                        "Order Date,INTEGER",
                        "public,stock,base table",
                        "schema,table,name,columns",
                        "no command \\nonsense")
                .doesNotContain("never");
    }

    @Test
    void tabCompletesKeywordsTablesAndColumns() throws SQLException, IOException {
        assertThat(typed("sele\t* from ord\twhere am\t= 5;\n")).endsWith("amount,Order Date\n5,7\n");
        assertThat(typed("SELECT 1 AS one FROM orders o WHERE o.ord\t= 7;\n")).endsWith("one\n1\n");
        assertThat(typed("CREATE TABLE fresh AS SELECT 3 AS zebra;\nSELECT zeb\tFROM fres\t;\n"))
                .endsWith("zebra\n3\n");
    }

    @Test
    void aColumnComesBeforeAKeywordWhereAValueIsDue() throws SQLException, IOException {
        assertThat(typed("SELECT amount FROM orders WHERE or\t= 7 AND a\t= 5 ORDER BY 1;\n"))
                .endsWith("amount\n5\n");
    }

    @Test
    void theEditorChangesTheLastStatement() throws SQLException, IOException {
        assertThat(typed("SELECT 1 AS draft;\n\\e\n\\e\n")).endsWith("draft\n1\nfinal\n1\n");
        Path unfinished = Files.writeString(folder.resolve("q.sql"), "SELECT 2 AS draft");
        assertThat(typed("\\e " + unfinished + "\n, 3 AS more;\n")).endsWith("final,more\n2,3\n");
    }

    @Test
    void rowsOfCopyAreTypedUpToTheirLastLine() throws SQLException, IOException {
        assertThat(
                        typed(
                                "COPY stock FROM STDIN;\n4\n5\n\\.\nSELECT sum(amperes) AS total FROM stock;\n.mode json\n.tables\n"))
                .containsSubsequence("total\n9\n", "\"name\": \"stock\"");
    }

    @Test
    void secretsAreRecalledButNotSaved() throws SQLException, IOException {
        assertThat(typed("SELECT 1 AS kept;\nSELECT 'password=sesame' AS s;\n\020\n"))
                .endsWith("s\npassword=sesame\ns\npassword=sesame\n");
        assertThat(Files.readString(folder.resolve("history"))).contains("kept").doesNotContain("sesame");
        assertThat(typed("\020\n")).endsWith("kept\n1\n");
    }

    @Test
    void aProgressBarAppearsAndLeavesNoTrace() throws Exception {
        StringWriter text = new StringWriter();
        try (ProgressBar bar = new ProgressBar(new TypedScreen(37, ""), new PrintWriter(text))) {
            bar.show(() -> new ProgressBar.Stage("Loading", OptionalDouble.of(0.5)));
            Sql.await(() -> text.toString().contains("Loading ▕█████     ▏  50%"));
        }
        assertThat(text.toString()).matches("(?s).*\r +\r");
    }
}
