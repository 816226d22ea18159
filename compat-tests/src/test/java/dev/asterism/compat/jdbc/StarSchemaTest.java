package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What scripts cannot see of a declared star: metadata, messages, prepared statements and other sessions. */
class StarSchemaTest extends OnBothUrls {
    private static final String DECLARE = "CREATE STAR SCHEMA sales ON sale (JOIN shop ON shop_id = shop.id)";

    @BeforeEach
    void createTables() throws SQLException {
        run(
                connection,
                "CREATE TABLE shop (id INTEGER CONSTRAINT shop_key UNIQUE, town TEXT)",
                "CREATE TABLE sale (id INTEGER, shop_id INTEGER)",
                "COMMENT ON COLUMN shop.town IS 'Where it is'",
                "INSERT INTO shop VALUES (1, 'Aby')",
                "INSERT INTO sale VALUES (1, 1), (2, 2)");
    }

    @Test
    void showsAsAView() throws SQLException {
        run(connection, DECLARE);
        DatabaseMetaData metaData = connection.getMetaData();
        assertThat(rows(metaData.getTables(null, "public", "%", new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("sales");
        assertThat(rows(metaData.getColumns(null, "public", "sales", "%"), "COLUMN_NAME", "REMARKS"))
                .containsExactly("sale_id|null", "sale_shop_id|null", "shop_id|null", "town|Where it is");
        assertThat(rows(connection, "SHOW TABLES")).anyMatch(row -> row.contains("sales"));
        assertThat(rows(connection, "DESCRIBE sales")).hasSize(4);
    }

    @Test
    void aRefusalNamesTheRelationAndWhatWouldMendIt() throws SQLException {
        run(connection, "CREATE TEMPORARY TABLE scratch (k INTEGER PRIMARY KEY)");
        assertRefused("42830", "JOIN sale AS other ON sale.id = other.id", "other", "add a PRIMARY KEY");
        assertRefused("42804", "JOIN shop ON shop_id = town", "shop", "give them one type");
        assertRefused("42703", "JOIN shop ON shop_id = number", "shop", "name a column of sale or shop");
        assertRefused("42P17", "JOIN shop ON shop_id > shop.id", "shop", "write the condition as");
        assertRefused(
                "42P17", "JOIN shop ON shop_id = shop.id, JOIN sale ON shop.id = sale.id", "sale", "a cycle; give");
        assertRefused(
                "42P17",
                "JOIN shop ON shop_id = shop.id, JOIN shop ON sale.id = shop.id",
                "shop",
                "a second path to it; give");
        assertRefused("0A000", "JOIN scratch ON shop_id = k", "scratch", "use a permanent one");
    }

    @Test
    void aRefusedChangeNamesTheStar() throws SQLException {
        run(connection, DECLARE);
        for (String change : List.of(
                "DROP TABLE shop",
                "DROP SCHEMA public",
                "ALTER TABLE shop DROP CONSTRAINT shop_key",
                "ALTER TABLE shop DROP COLUMN id",
                "ALTER TABLE sale ALTER COLUMN shop_id TYPE BIGINT")) {
            assertFails("2BP01", () -> run(connection, change)).hasMessageContaining("star schema \"sales\"");
        }
    }

    @Test
    void aPreparedStatementFollowsTheDeclaration() throws SQLException {
        run(connection, DECLARE);
        try (PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM sales")) {
            assertThat(rows(count.executeQuery())).containsExactly("1");
            run(connection, "CREATE OR REPLACE STAR SCHEMA sales ON sale (LEFT JOIN shop ON shop_id = shop.id)");
            assertThat(rows(count.executeQuery())).containsExactly("2");
            run(connection, "DROP STAR SCHEMA sales");
            assertFails("42P01", count::executeQuery);
        }
    }

    @Test
    void aNewStarConflictsWithTheLossOfItsKey() throws SQLException {
        assertConflict(DECLARE, "ALTER TABLE shop DROP CONSTRAINT shop_key");
    }

    @Test
    void theLossOfAKeyConflictsWithANewStar() throws SQLException {
        assertConflict("ALTER TABLE shop DROP CONSTRAINT shop_key", DECLARE);
    }

    @Test
    void aNewStarConflictsWithATableMadeAgain() throws SQLException {
        assertConflict(DECLARE, "DROP TABLE sale", "CREATE TABLE sale (id INTEGER, shop_id INTEGER)");
    }

    private void assertRefused(String state, String joins, String relation, String remedy) {
        assertFails(state, () -> run(connection, "CREATE STAR SCHEMA sales ON sale (" + joins + ")"))
                .hasMessageContainingAll("relation \"" + relation + "\"", remedy);
    }

    private void assertConflict(String committedLast, String... committedFirst) throws SQLException {
        try (Connection other = connect()) {
            run(connection, "BEGIN", committedLast);
            run(other, committedFirst);
            assertFails("40001", () -> run(connection, "COMMIT"));
        }
    }
}
