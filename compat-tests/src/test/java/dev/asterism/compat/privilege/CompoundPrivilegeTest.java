package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Privileges and policies hold in every part of a statement that has several. */
class CompoundPrivilegeTest {
    private Team team;
    private Connection nora;

    @BeforeEach
    void open() throws SQLException {
        team = Team.embedded();
        team.addUsers("nora");
        run(
                team.admin(),
                "CREATE TABLE shop (id INTEGER PRIMARY KEY, region VARCHAR, rent INTEGER)",
                "INSERT INTO shop VALUES (1, 'north', 10), (2, 'south', 777)",
                "CREATE TABLE note (id INTEGER PRIMARY KEY, n INTEGER)",
                "GRANT ALL ON note TO nora",
                "GRANT SELECT (id, region) ON shop TO nora");
        nora = team.as("nora");
    }

    @AfterEach
    void close() throws SQLException {
        team.close();
    }

    @Test
    void eachPartNeedsItsPrivileges() throws SQLException {
        for (String sql : List.of(
                "WITH gone AS (DELETE FROM shop) SELECT 1",
                "WITH gone AS (DELETE FROM shop RETURNING id) INSERT INTO note SELECT id FROM gone",
                "WITH kept AS (INSERT INTO note VALUES (1)) UPDATE shop SET region = ''",
                "WITH kept AS (INSERT INTO note SELECT rent FROM shop) SELECT 1",
                "SELECT id FROM shop FOR UPDATE",
                "DELETE FROM note USING shop RETURNING rent",
                "UPDATE note SET (id, n) = (SELECT id, rent FROM shop)",
                "INSERT INTO note VALUES (1) ON CONFLICT (id) DO UPDATE SET n = (SELECT max(rent) FROM shop)",
                "SELECT * FROM shop UNPIVOT (v FOR n IN (id, rent))",
                "PIVOT shop ON rent GROUP BY id")) {
            assertFails("42501", () -> run(nora, sql));
            assertFails("42501", () -> nora.prepareStatement(sql).getParameterMetaData());
        }
        assertThat(rows(nora, "SELECT * EXCLUDE (rent) FROM shop WHERE id = 1")).containsExactly("1|north");
    }

    @Test
    void eachPartObeysThePolicies() throws SQLException {
        run(
                team.admin(),
                "GRANT ALL ON shop TO nora",
                "ALTER TABLE shop ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY own ON shop USING (region = 'north')");
        assertThat(rows(nora, "SELECT rent FROM shop TABLESAMPLE BERNOULLI (100) FOR UPDATE"))
                .containsExactly("10");
        assertThat(rows(nora, "PIVOT (SELECT rent FROM shop) ON rent")).containsExactly("1");
        assertThat(rows(nora, "WITH raised AS (UPDATE shop SET rent = rent + 1 RETURNING rent) SELECT * FROM raised"))
                .containsExactly("11");
        assertFails(
                "42501", () -> run(nora, "WITH added AS (INSERT INTO shop VALUES (3, 'south', 1)) DELETE FROM note"));
        assertFails(
                "42501",
                () -> run(
                        nora,
                        "INSERT INTO shop VALUES (2, 'north', 1) ON CONFLICT (id) DO UPDATE SET rent = (SELECT 1 / (shop.rent - 777))"));
        run(nora, "MERGE INTO shop USING note ON note.id = shop.id WHEN NOT MATCHED BY SOURCE THEN DELETE");
        assertThat(rows(team.admin(), "SELECT rent FROM shop")).containsExactly("777");
    }
}
