package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The optimizer's rules as users see them: listed by {@code EXPLAIN (RULES)}, and switched off by name. */
class RulesTest {
    private static final String STAR =
            "SELECT week, SUM(units) FROM sale JOIN calendar USING (day_id) WHERE week < 2 GROUP BY 1 ORDER BY 1";

    private Sql sql;

    @BeforeEach
    void load() throws SQLException {
        sql = Sql.open("mem:");
        sql.run(
                "CREATE TABLE calendar (day_id INTEGER PRIMARY KEY, week INTEGER)",
                "INSERT INTO calendar SELECT n, n / 10 FROM generate_series(0, 99) AS s (n)",
                "CREATE TABLE sale (day_id INTEGER NOT NULL REFERENCES calendar, units INTEGER)",
                "INSERT INTO sale SELECT n / 10, 1 FROM generate_series(0, 999) AS s (n)");
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @Test
    void listsTheRulesThatFiredAlsoForACachedPlan() throws SQLException {
        assertThat(sql.rows("EXPLAIN " + STAR)).noneMatch(line -> line.startsWith("Rule"));
        assertThat(sql.rows("EXPLAIN (RULES) " + STAR)).endsWith("Rule: FilterIntoJoinRule", "Rule: StarJoinRule");
        assertThat(sql.rows("EXPLAIN (RULES, FORMAT JSON) " + STAR).get(0))
                .endsWith("\"rules\":[\"FilterMergeRule\",\"FilterIntoJoinRule\",\"StarJoinRule\"]}");
        assertThat(sql.rows("EXPLAIN (RULES) DELETE FROM calendar WHERE day_id = 7"))
                .endsWith("Rule: IndexLookupRule");
    }

    @Test
    void aRuleThatIsSwitchedOffMakesNoNodeAndChangesNoAnswer() throws SQLException {
        assertThat(explain(STAR)).contains("StarJoinExec");
        sql.run("SET disabled_rules = 'indexlookuprule, StarJoinRule'");
        assertThat(explain(STAR)).contains("HashJoinExec").doesNotContain("StarJoin");
        assertThat(explain("SELECT week FROM calendar WHERE day_id = 7")).doesNotContain("Lookup");
        assertThat(sql.rows(STAR)).containsExactly("0|100", "1|100");
        sql.run("RESET disabled_rules");
        assertThat(explain(STAR)).contains("StarJoinExec");
    }

    @Test
    void anUnknownRuleIsRefused() {
        assertThat(sql.fails("22023", "SET disabled_rules = 'StarJoinRule, StarRule'"))
                .contains("StarRule", "JoinRemovalRule");
    }

    private String explain(String query) throws SQLException {
        return String.join("\n", sql.rows("EXPLAIN (RULES) " + query));
    }
}
