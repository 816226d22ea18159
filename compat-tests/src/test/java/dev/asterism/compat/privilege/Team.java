package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.run;

import dev.asterism.compat.security.GuardedServer;
import dev.asterism.compat.server.PostQuery;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.jdbc.connection.SessionConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A database with an admin's connection, and one for each role that a test asks for. */
final class Team implements AutoCloseable {
    private interface Door {
        Connection connectAs(String role) throws SQLException;
    }

    private final @Nullable GuardedServer server;
    private final Door door;
    private final Connection admin;
    private final Map<String, Connection> members = new HashMap<>();

    private Team(@Nullable GuardedServer server, Door door, Connection admin) {
        this.server = server;
        this.door = door;
        this.admin = admin;
    }

    /** Its roles are taken with {@code SET ROLE}. */
    static Team embedded() throws SQLException {
        String url = "jdbc:asterism:mem:" + UUID.randomUUID();
        Door door = role -> {
            Connection member = DriverManager.getConnection(url);
            run(member, "SET ROLE \"" + role + "\"");
            return member;
        };
        return new Team(null, door, DriverManager.getConnection(url));
    }

    /** Its roles log in. */
    static Team served(GuardedServer server, String url) throws SQLException {
        Door door = role -> DriverManager.getConnection(url, role, GuardedServer.passwordOf(role));
        return new Team(server, door, door.connectAs("ada"));
    }

    /** Its roles send each statement to {@code POST /query}. */
    static Team overHttp(GuardedServer server) throws SQLException {
        Door door = role -> new SessionConnection(
                new PostQuerySession(new PostQuery(server.server(), role, GuardedServer.passwordOf(role))),
                "",
                Map.of());
        return new Team(server, door, server.connect("ada"));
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
            members.put(role, door.connectAs(role));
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
