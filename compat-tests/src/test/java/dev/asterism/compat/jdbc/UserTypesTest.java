package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Enums and domains, as JDBC clients see them. */
class UserTypesTest extends OnBothUrls {
    @BeforeEach
    void define() throws SQLException {
        run(
                connection,
                "CREATE TYPE size AS ENUM ('small', 'large')",
                "CREATE DOMAIN year AS INTEGER DEFAULT 2000 CHECK (VALUE > 1900)",
                "CREATE TABLE shirt (s size, y year)");
    }

    @Test
    void parametersAreLabelsAndKeepToDomains() throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO shirt VALUES (?, ?)")) {
            for (String label : List.of("large", "small")) {
                insert.setString(1, label);
                insert.setInt(2, 1999);
                insert.addBatch();
            }
            insert.executeBatch();
            insert.setInt(2, 5);
            insert.addBatch();
            assertFails("23514", insert::executeBatch);
            insert.setString(1, "huge");
            insert.setInt(2, 1999);
            assertFails("22P02", insert::execute);
        }
        try (PreparedStatement query = connection.prepareStatement("SELECT s FROM shirt WHERE s >= ? ORDER BY s")) {
            query.setString(1, "small");
            assertThat(rows(query.executeQuery())).containsExactly("small", "large");
            run(connection, "ALTER TYPE size RENAME VALUE 'large' TO 'big'");
            assertThat(rows(query.executeQuery())).containsExactly("small", "big");
        }
        assertThat(rows(connection.getMetaData().getColumns(null, null, "shirt", "%"), "TYPE_NAME", "DATA_TYPE"))
                .containsExactly("ENUM|12", "INTEGER|4");
    }

    @Test
    void labelsKeepTheirOrderWhereverTheyAreAdded() throws SQLException {
        Random random = new Random(18);
        List<String> labels = new ArrayList<>(List.of("small", "large"));
        run(connection, "INSERT INTO shirt (s) VALUES ('large'), ('small')");
        for (int added = 0; added < 80; added++) {
            int place = List.of(0, 1, labels.size() - 1, random.nextInt(labels.size()))
                    .get(added % 4);
            run(
                    connection,
                    "ALTER TYPE size ADD VALUE 'n%d' BEFORE '%s'".formatted(added, labels.get(place)),
                    "INSERT INTO shirt (s) VALUES ('n%d')".formatted(added));
            labels.add(place, "n" + added);
        }
        assertThat(rows(connection, "SELECT s FROM shirt ORDER BY s")).isEqualTo(labels);
    }

    @Test
    void aNewTableConflictsWithAChangeOfItsType() throws SQLException {
        try (Connection other = connect()) {
            for (String change : List.of("ALTER TYPE size ADD VALUE 'huge'", "DROP TYPE size CASCADE")) {
                run(other, "BEGIN", "CREATE TABLE coat (s size)");
                run(connection, change);
                assertFails("40001", () -> run(other, "COMMIT"));
            }
        }
    }

    @Test
    void showCreateGivesStatementsThatMakeTheSameAgain() throws SQLException {
        List<String> statements = new ArrayList<>();
        List<String> objects = List.of("TYPE size", "DOMAIN year", "TABLE shirt");
        for (String object : objects) {
            statements.add(value(connection, "SHOW CREATE " + object));
        }
        assertThat(statements.get(2)).contains("s public.size", "y public.year");
        run(connection, "DROP TABLE shirt", "DROP TYPE size, year");
        run(connection, statements.toArray(String[]::new));
        for (int i = 0; i < objects.size(); i++) {
            assertThat(value(connection, "SHOW CREATE " + objects.get(i))).isEqualTo(statements.get(i));
        }
        assertThat(value(connection, "INSERT INTO shirt (s) VALUES ('small') RETURNING y"))
                .isEqualTo("2000");
    }
}
