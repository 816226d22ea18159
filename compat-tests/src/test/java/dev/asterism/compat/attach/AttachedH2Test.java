package dev.asterism.compat.attach;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2 in a file, which is down while that is moved away. */
final class AttachedH2Test extends AttachedSuite {
    @TempDir
    Path folder;

    private String url() {
        return "jdbc:h2:" + folder.resolve("crm");
    }

    @Override
    Connection openOtherSide() throws SQLException {
        return DriverManager.getConnection(url(), "reader", "s3cret");
    }

    @Override
    String attach() {
        return "ATTACH '" + url() + ";IFEXISTS=TRUE' AS crm (USER 'reader', PASSWORD 's3cret')";
    }

    @Override
    void stop() throws Exception {
        shutDown();
        Files.move(folder.resolve("crm.mv.db"), folder.resolve("away"));
    }

    @Override
    void start() throws IOException {
        Files.move(folder.resolve("away"), folder.resolve("crm.mv.db"));
    }

    /** Pools close in the background, and must not hold the files while they are deleted. */
    @AfterEach
    void shutDown() throws SQLException {
        try (Connection connection = openOtherSide()) {
            run(connection, "SHUTDOWN");
        }
    }

    @Override
    String numbers(long count) {
        return "SELECT x FROM SYSTEM_RANGE(1, " + count + ")";
    }

    @Override
    String caseBlindText() {
        return "VARCHAR_IGNORECASE(8)";
    }

    @Test
    void aValueThatWouldBeCutOrRoundedIsAnError() throws SQLException {
        run(
                there,
                "CREATE TABLE fine (t TIME(9), ts TIMESTAMP(9), n DECFLOAT, v VARCHAR)",
                "INSERT INTO fine VALUES ('12:00:00.000000001', '2024-01-01 12:00:00.0000001', 4.9e-11, CHAR(55357))");
        assertThat(rows(here, "SELECT n FROM crm.fine")).containsExactly("0.000000000049");
        Map.of("T", "22008", "TS", "22008", "V", "22P02")
                .forEach((column, state) -> assertFails(state, () -> rows(here, "SELECT " + column + " FROM crm.fine"))
                        .hasMessageContaining("column \"" + column + "\""));
    }
}
