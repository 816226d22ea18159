package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.AsterismError;
import dev.asterism.jdbc.ErrorPosition;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ErrorFieldsTest extends OnBothUrls {
    @BeforeEach
    void makeTables() throws SQLException {
        run(
                connection,
                "CREATE SCHEMA shop",
                "CREATE TABLE shop.item (id INT CONSTRAINT item_key PRIMARY KEY, price INT NOT NULL CONSTRAINT positive CHECK (price > 0))",
                "CREATE TABLE shop.sale (item INT CONSTRAINT sold REFERENCES shop.item)",
                "INSERT INTO shop.item VALUES (1, 5)",
                "INSERT INTO shop.sale VALUES (1)");
    }

    private SQLException failure(String sql) {
        return catchThrowableOfType(SQLException.class, () -> run(connection, sql));
    }

    /** The schema, table, column, constraint and detail. */
    private static String subject(SQLException failure) {
        AsterismError error = AsterismError.of(failure).orElseThrow();
        return Stream.of(error.schema(), error.table(), error.column(), error.constraint(), error.detail())
                .map(field -> field.orElse("-"))
                .collect(Collectors.joining("|"));
    }

    @Test
    void aViolationNamesItsConstraint() throws SQLException {
        SQLException duplicate = failure("INSERT INTO shop.item VALUES (1, 6)");
        assertThat((Throwable) duplicate)
                .isInstanceOf(SQLIntegrityConstraintViolationException.class)
                .isInstanceOf(AsterismError.class)
                .hasMessage("duplicate key (id)=(1) violates unique constraint \"item_key\" of table \"item\"");
        assertThat(subject(duplicate)).isEqualTo("shop|item|-|item_key|the key is (id)=(1)");
        assertThat(subject(failure("UPDATE shop.item SET price = 0")))
                .isEqualTo("shop|item|-|positive|the row is (1, 0)");
        assertThat(subject(failure("UPDATE shop.item SET price = NULL"))).isEqualTo("shop|item|price|-|-");
        assertThat(subject(failure("INSERT INTO shop.sale VALUES (2)")))
                .isEqualTo("shop|sale|-|sold|the key is (item)=(2)");
        assertThat(subject(failure("DELETE FROM shop.item"))).isEqualTo("shop|sale|-|sold|the key is (id)=(1)");

        PreparedStatement insert = connection.prepareStatement("INSERT INTO shop.item VALUES (1, 6)");
        insert.addBatch();
        assertThat(subject(catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)))
                .isEqualTo(subject(duplicate));

        InputStream file = new ByteArrayInputStream("id,price\n2,\n".getBytes(StandardCharsets.UTF_8));
        AsterismConnection loader = connection.unwrap(AsterismConnection.class);
        assertThat(subject(catchThrowableOfType(
                        SQLException.class,
                        () -> loader.load("shop.item", file, "items.csv", Map.of("header", "true"), bytes -> {}))))
                .isEqualTo("shop|item|price|-|-");
    }

    @Test
    void theMessageShowsTheHintAndThePosition() {
        SQLException failure = failure("SELECT id,\n  prise FROM shop.item");
        assertThat((Throwable) failure)
                .isInstanceOf(SQLSyntaxErrorException.class)
                .hasMessage("column \"prise\" does not exist (did you mean \"price\"?) at line 2, column 3");
        AsterismError error = AsterismError.of(failure).orElseThrow();
        assertThat(error.problem()).isEqualTo("column \"prise\" does not exist");
        assertThat(error.hint()).contains("did you mean \"price\"?");
        assertThat(error.position()).contains(new ErrorPosition(2, 3));

        // The place in the message is one within the check, and so none of the statement.
        assertThat(ErrorPosition.of(failure("CREATE TABLE t (a INT CHECK (a + true > 0))")))
                .isEmpty();
    }
}
