package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What scripts cannot see of definitions: their printed form, notices, files, and replacing a table, which PostgreSQL cannot. */
class DefinitionsTest extends OnBothUrls {
    private List<String> show(String object) throws SQLException {
        return rows(connection, "SHOW CREATE " + object);
    }

    @Test
    void whatIsPrintedMakesTheSameDefinitionsAgain() throws SQLException {
        run(
                connection,
                "CREATE SCHEMA \"Odd one\"",
                "SET search_path = \"Odd one\"",
                "CREATE SEQUENCE ticket AS INTEGER START 5 INCREMENT -1 MAXVALUE 9 CYCLE",
                "CREATE FUNCTION gross(net NUMERIC, rate NUMERIC DEFAULT 0.2) RETURNS NUMERIC IMMUTABLE STRICT RETURN net * (1 + rate)",
                "CREATE TABLE shop (id INTEGER GENERATED ALWAYS AS IDENTITY (START WITH 7) PRIMARY KEY, \"order\" VARCHAR(9) UNIQUE NOT ENFORCED)",
                """
                CREATE TABLE sale (id BIGINT DEFAULT nextval('ticket'), shop_id INTEGER REFERENCES shop ON UPDATE CASCADE ON DELETE SET NULL,
                    net DECIMAL(8, 2) CHECK (net > 0), paid DECIMAL(8, 2) GENERATED ALWAYS AS (gross(net)) STORED,
                    at TIMESTAMPTZ NOT NULL DEFAULT '2024-01-01', open BOOLEAN) ORDER BY (at)""",
                "ALTER TABLE sale ALTER open SET DEFAULT 1 IS NULL",
                "CREATE UNIQUE INDEX one_open ON sale (shop_id) WHERE open AND at > '2020-01-01'",
                "COMMENT ON COLUMN sale.net IS 'It''s before tax'",
                "COMMENT ON FUNCTION gross IS 'With tax'",
                "CREATE VIEW takings (place) AS SELECT shop_id, sum(gross(net)) AS total FROM sale GROUP BY 1",
                "CREATE STAR SCHEMA sales ON sale (LEFT JOIN shop AS outlet ON shop_id = outlet.id)",
                "CREATE FUNCTION above(NUMERIC) RETURNS TABLE (id BIGINT) AS $x$ SELECT id FROM sale WHERE net > $1 AND '$$' <> '' $x$",
                "CREATE FUNCTION span(OUT low NUMERIC, OUT high NUMERIC) BEGIN ATOMIC SELECT min(net), max(net) FROM sale; END");
        List<String> objects = List.of(
                "SCHEMA \"Odd one\"",
                "SEQUENCE ticket",
                "FUNCTION gross",
                "TABLE shop",
                "TABLE sale",
                "VIEW takings",
                "STAR SCHEMA sales",
                "FUNCTION above(numeric)",
                "FUNCTION span");
        List<String> printed = new ArrayList<>();
        for (String object : objects) {
            printed.addAll(show(object));
        }
        assertThat(show("INDEX one_open"))
                .containsExactly(
                        "CREATE UNIQUE INDEX one_open ON \"Odd one\".sale (shop_id) WHERE open AND at > '2020-01-01 00:00:00-05'");
        run(connection, "DROP SCHEMA \"Odd one\" CASCADE");
        run(connection, printed.toArray(String[]::new));
        List<String> again = new ArrayList<>();
        for (String object : objects) {
            again.addAll(show(object));
        }
        assertThat(again).isEqualTo(printed).hasSize(objects.size() + 3);
        assertThat(rows(connection, "INSERT INTO sale (net) VALUES (10) RETURNING id, paid, open"))
                .containsExactly("5|12.00|false");
        assertThat(rows(connection.getMetaData().getColumns(null, null, "sale", "paid"), "IS_GENERATEDCOLUMN"))
                .containsExactly("YES");
        assertFails("42P01", () -> show("TABLE nothing"));
    }

    @Test
    void aViewIsPrintedUnderTodaysNames() throws SQLException {
        run(
                connection,
                "CREATE TABLE sale (id INTEGER, units INTEGER)",
                "CREATE TABLE shop (id INTEGER, town VARCHAR)",
                "CREATE VIEW large AS SELECT sale.id, units FROM sale WHERE units > 5",
                "CREATE VIEW everything AS SELECT * FROM sale",
                "CREATE VIEW towns AS SELECT * FROM shop",
                "CREATE VIEW placed AS SELECT town FROM sale JOIN shop USING (id)",
                "ALTER TABLE sale RENAME TO ticket",
                "ALTER TABLE ticket RENAME COLUMN units TO pieces",
                "ALTER TABLE ticket RENAME COLUMN id TO number",
                "ALTER TABLE shop ADD COLUMN size INTEGER");
        assertThat(query("large"))
                .isEqualTo("SELECT ticket.number AS id, pieces AS units FROM public.ticket WHERE pieces > 5");
        assertThat(query("everything")).isEqualTo("SELECT number AS id, pieces AS units FROM public.ticket");
        assertThat(query("towns")).isEqualTo("SELECT id, town FROM \"public\".shop");
        assertThat(query("placed"))
                .isEqualTo("SELECT town FROM public.ticket AS ticket (id) JOIN \"public\".shop USING (id)");
    }

    private String query(String view) throws SQLException {
        return show("VIEW " + view).get(0).replaceFirst(".*\n", "").replaceAll(" +", " ");
    }

    @Test
    void cascadeSaysWhatItDropped() throws SQLException {
        run(
                connection,
                "CREATE TABLE shop (id INTEGER PRIMARY KEY)",
                "CREATE TABLE sale (shop_id INTEGER CONSTRAINT sold_in REFERENCES shop)",
                "CREATE VIEW shops AS SELECT * FROM shop",
                "CREATE VIEW counted AS SELECT count(*) FROM shops");
        List<String> notices = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE shop CASCADE");
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                notices.add(warning.getMessage());
            }
        }
        assertThat(notices)
                .containsExactlyInAnyOrder(
                        "drop cascades to view \"shops\"",
                        "drop cascades to view \"counted\"",
                        "drop cascades to foreign key \"sold_in\" of table \"sale\"");
    }

    @Test
    void aTableIsReplacedUnderItsViewsAndStars() throws SQLException {
        run(
                connection,
                "CREATE OR REPLACE TABLE shop (id SERIAL PRIMARY KEY, town VARCHAR)",
                "CREATE TABLE sale (shop_id INTEGER, units INTEGER, note VARCHAR)",
                "INSERT INTO shop (town) VALUES ('Ayr')",
                "INSERT INTO sale VALUES (1, 5, 'a')",
                "CREATE VIEW everything AS SELECT * FROM sale",
                "CREATE VIEW twice AS SELECT everything.units + sale.units AS units FROM everything, sale",
                "CREATE STAR SCHEMA sales ON sale (JOIN shop ON shop_id = shop.id)",
                "CREATE OR REPLACE TABLE sale AS SELECT true AS added, note, units + 1 AS units, shop_id FROM sale");
        assertThat(rows(connection, "SELECT * FROM everything")).containsExactly("1|6|a");
        assertThat(value(connection, "SELECT units FROM twice")).isEqualTo("12");
        assertThat(rows(connection, "SELECT town, units FROM sales")).containsExactly("Ayr|6");
        assertFails("2BP01", () -> run(connection, "CREATE OR REPLACE TABLE sale AS SELECT shop_id, note FROM sale"));
        assertFails(
                "2BP01",
                () -> run(connection, "CREATE OR REPLACE TABLE sale (shop_id INTEGER, units DATE, note VARCHAR)"));
        assertFails("2BP01", () -> run(connection, "CREATE OR REPLACE TABLE shop (id INTEGER, town VARCHAR)"));
        assertFails("42809", () -> run(connection, "CREATE OR REPLACE TABLE twice (n INTEGER)"));
        run(
                connection,
                "CREATE OR REPLACE TABLE shop (town VARCHAR, id SERIAL PRIMARY KEY)",
                "INSERT INTO shop VALUES ('Bath')",
                "ALTER TABLE sale DROP COLUMN added",
                "ALTER TABLE sale ADD COLUMN later INTEGER",
                "ALTER TABLE sale ADD FOREIGN KEY (shop_id) REFERENCES shop",
                "CHECKPOINT");
        assertFails(
                "23503", () -> run(connection, "CREATE OR REPLACE TABLE shop (id INTEGER PRIMARY KEY, town VARCHAR)"));
        assertThat(rows(connection, "SELECT town, units FROM sales")).containsExactly("Bath|6");
        assertThat(rows(connection, "SELECT * FROM everything")).containsExactly("1|6|a");
    }

    @Test
    void onCommitBelongsToOneVersionOfATemporaryTable() throws SQLException {
        run(
                connection,
                "CREATE TEMPORARY TABLE scratch (n INTEGER) ON COMMIT DELETE ROWS",
                "CREATE OR REPLACE TEMPORARY TABLE scratch AS SELECT count(*) AS n FROM scratch",
                "BEGIN",
                "CREATE OR REPLACE TEMPORARY TABLE scratch (n INTEGER) ON COMMIT DROP",
                "ROLLBACK",
                "INSERT INTO scratch VALUES (1)");
        assertThat(rows(connection, "SELECT n FROM scratch")).containsExactly("0", "1");
    }

    @Test
    void aFileOfATableLeavesOutItsGeneratedColumns(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("line.csv");
        try (Connection own = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(
                    own,
                    "CREATE TABLE line (twice INTEGER GENERATED ALWAYS AS (units * 2) STORED NOT NULL, units INTEGER)",
                    "INSERT INTO line (units) VALUES (4)",
                    "COPY line TO '%s'".formatted(file),
                    "COPY line FROM '%s'".formatted(file));
            assertThat(rows(own, "SELECT * FROM line")).containsExactly("8|4", "8|4");
            assertFails("42P10", () -> run(own, "COPY line (twice) FROM '%s'".formatted(file)));
        }
    }
}
