package dev.asterism.compat.postgres;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.ScratchDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;

/** A database on loopback, and a login to it. */
record Address(int port, String database, String user, String password) {
    static Address of(ScratchDatabase database) throws SQLException {
        Properties given =
                Objects.requireNonNull(org.postgresql.Driver.parseURL(System.getProperty("postgresql.url"), null));
        return new Address(
                Integer.parseInt(given.getProperty("PGPORT")),
                Sql.value(database.connection(), "SELECT current_database()"),
                given.getProperty("user"),
                given.getProperty("password", ""));
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/" + database, user, password);
    }
}
