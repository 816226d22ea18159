package dev.asterism.compat.star;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code EXPLAIN} and {@code EXPLAIN ANALYZE} say of a star. */
class ExplainStarTest {
    private Connection connection;

    /** A thousand sales in ten blocks, by day. One in ten names shop 9, which does not exist. */
    @BeforeEach
    void load() throws SQLException {
        connection = DriverManager.getConnection("jdbc:asterism:mem:?block_rows=100");
        Sql.run(
                connection,
                "CREATE TABLE calendar (day_id INTEGER PRIMARY KEY, week INTEGER)",
                "INSERT INTO calendar SELECT n, n / 10 FROM generate_series(0, 99) AS s (n)",
                "CREATE TABLE shop AS SELECT n AS shop_id, 'town ' || n % 3 AS town FROM generate_series(0, 8) AS s (n)",
                "CREATE TABLE sale (day_id INTEGER NOT NULL REFERENCES calendar, shop_id INTEGER, units INTEGER)",
                "INSERT INTO sale SELECT n / 10, n % 10, 1 FROM generate_series(0, 999) AS s (n)",
                "CHECKPOINT");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void countsRowsBlocksAndTheShareThatAnArmKeeps() throws SQLException {
        String plan = explain("ANALYZE SELECT SUM(units) FROM sale JOIN calendar USING (day_id) WHERE week IN (2, 7)");

        assertThat(plan)
                .containsPattern("StarJoinExec .*\\(rows=1, time=[0-9.]+ ms\\)")
                .containsPattern("ScanExec sale .*\\(rows=200, time=[0-9.]+ ms, blocks read=2 skipped=8\\)")
                .contains("keeps 200 of 1000 fact rows, 20.00%")
                .doesNotContain("WARNING");
    }

    @Test
    void tellsFactsWithNoDimensionRowFromFactsThatAFilterDrops() throws SQLException {
        String query = "ANALYZE SELECT SUM(units) FROM sale JOIN shop USING (shop_id) WHERE town = 'town 1'";
        String warning = "WARNING: drops fact rows: no dimension row has the key of 100";

        assertThat(explain(query)).contains("keeps 300 of 1000 fact rows", warning);
        Sql.run(connection, "SET star_rewrite = off");
        assertThat(explain(query)).contains("HashJoinExec", warning).doesNotContain("StarJoinExec");
    }

    @Test
    void warnsOfAJoinThatMultipliesFacts() throws SQLException {
        Sql.run(connection, "INSERT INTO shop VALUES (4, 'twin')");

        assertThat(explain("ANALYZE SELECT town, SUM(units) FROM sale LEFT JOIN shop USING (shop_id) GROUP BY town"))
                .contains("WARNING: multiplies fact rows: repeated keys turn 1000 into 1100")
                .doesNotContain("drops");
    }

    @Test
    void jsonHoldsTheDetailsFiguresAndWarnings() throws Exception {
        JsonNode star = json(
                        "ANALYZE, FORMAT JSON",
                        "SELECT SUM(units) FROM sale JOIN shop USING (shop_id) WHERE town = 'town 1'")
                .get("plan");
        JsonNode arm = star.at("/inputs/1");

        assertThat(star.get("node").asText()).isEqualTo("StarJoinExec");
        assertThat(star.get("details")).hasToString("{\"aggregates\":[\"sum(units)\"]}");
        assertThat(star.at("/figures/rows").longValue()).isEqualTo(1);
        assertThat(star.at("/figures/time_ms").doubleValue()).isPositive();
        assertThat(star.at("/inputs/0/figures/blocks")).hasToString("{\"read\":10,\"skipped\":0}");
        assertThat(arm.at("/details/keys/0").asText()).isEqualTo("sale.shop_id = shop.shop_id");
        assertThat(arm.at("/figures/fact_rows")).hasToString("{\"kept\":300,\"total\":1000}");
        assertThat(arm.at("/warnings/0/kind").asText()).isEqualTo("drops");
        assertThat(arm.at("/warnings/0/rows").longValue()).isEqualTo(100);
    }

    @Test
    void jsonAndTextDescribeTheSameSteps() throws Exception {
        String query = """
                SELECT town, rank() OVER (ORDER BY SUM(units)) FROM sale JOIN shop USING (shop_id) JOIN calendar USING (day_id)
                WHERE town <> '"quoted" \\ (rows=1)' GROUP BY ROLLUP (town) ORDER BY 1 LIMIT 2""";
        JsonNode document = json("FORMAT JSON", query);
        List<String> lines = new ArrayList<>();
        addLines(document.get("plan"), "", lines);
        document.get("notes").forEach(note -> lines.add("Note: " + note.asText()));

        assertThat(document.get("notes")).isNotEmpty();
        assertThat(document.findValues("figures")).allMatch(JsonNode::isEmpty);
        assertThat(lines).isEqualTo(Sql.rows(connection, "EXPLAIN " + query));
    }

    @Test
    void jsonOfAWriteRunsItOnlyWithAnalyze() throws Exception {
        assertThat(json("FORMAT JSON, ANALYZE off", "DELETE FROM sale")
                        .at("/plan/details/table")
                        .asText())
                .isEqualTo("sale");
        assertThat(Sql.value(connection, "SELECT count(*) FROM sale")).isEqualTo("1000");
        json("FORMAT JSON, ANALYZE", "DELETE FROM sale");
        assertThat(Sql.value(connection, "SELECT count(*) FROM sale")).isEqualTo("0");
    }

    private JsonNode json(String options, String statement) throws Exception {
        return new ObjectMapper().readTree(Sql.value(connection, "EXPLAIN (" + options + ") " + statement));
    }

    private static void addLines(JsonNode step, String indent, List<String> lines) {
        lines.add(indent + step.get("node").asText() + " " + step.get("summary").asText());
        step.get("inputs").forEach(input -> addLines(input, indent + "  ", lines));
    }

    @Test
    void namesARemovedJoin() throws SQLException {
        assertThat(explain("SELECT SUM(units) FROM sale JOIN calendar USING (day_id)"))
                .contains("Note: Removed the join to calendar")
                .doesNotContain("ScanExec calendar");
    }

    @Test
    void saysWhyAJoinStayedOutside() throws SQLException {
        assertThat(explain("SELECT town, week, SUM(units) FROM sale JOIN calendar USING (day_id)"
                        + " LEFT JOIN shop ON shop.shop_id > sale.shop_id GROUP BY town, week"))
                .contains("StarJoinExec", "Arm calendar")
                .contains(
                        "Note: The join to shop stays outside the star on sale: it has no equality with the fact table");
        assertThat(explain("SELECT COUNT(*) FROM sale a JOIN sale b USING (shop_id)"))
                .contains("Note: The join to sale makes no star on sale: its keys seem to repeat");
    }

    private String explain(String rest) throws SQLException {
        return String.join("\n", Sql.rows(connection, "EXPLAIN " + rest));
    }
}
