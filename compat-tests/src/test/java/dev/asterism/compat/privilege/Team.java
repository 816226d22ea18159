package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.run;

import dev.asterism.compat.security.GuardedServer;
import dev.asterism.engine.access.ScramVerifier;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A database with an admin's connection, and one for each role that a test asks for. */
final class Team implements AutoCloseable {
    private final @Nullable GuardedServer server;
    private final String url;
    private final Connection admin;
    private final Map<String, Connection> members = new HashMap<>();

    private Team(@Nullable GuardedServer server, String url, Connection admin) {
        this.server = server;
        this.url = url;
        this.admin = admin;
    }

    /** Its roles are taken with {@code SET ROLE}. */
    static Team embedded() throws SQLException {
        String url = "jdbc:asterism:mem:" + UUID.randomUUID();
        return new Team(null, url, DriverManager.getConnection(url));
    }

    /** Its roles log in. */
    static Team served(GuardedServer server, String url) throws SQLException {
        return new Team(server, url, DriverManager.getConnection(url, "ada", GuardedServer.passwordOf("ada")));
    }

    Connection admin() {
        return admin;
    }

    /** With a verifier of one round, so that logging in is quick. */
    void addUsers(String... names) throws SQLException {
        for (String name : names) {
            run(
                    admin,
                    "CREATE USER %s PASSWORD '%s'"
                            .formatted(
                                    name,
                                    ScramVerifier.of(GuardedServer.passwordOf(name), 1)
                                            .text()));
        }
    }

    Connection as(String role) throws SQLException {
        if (!members.containsKey(role)) {
            members.put(
                    role, DriverManager.getConnection(url, server == null ? "" : role, GuardedServer.passwordOf(role)));
            if (server == null) {
                run(members.get(role), "SET ROLE \"" + role + "\"");
            }
        }
        return members.get(role);
    }

    @Override
    public void close() throws SQLException {
        for (Connection member : members.values()) {
            member.close();
        }
        admin.close();
        if (server != null) {
            server.close();
        }
    }
}
