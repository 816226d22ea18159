package dev.asterism.compat.security;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.engine.Database;
import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.UsersFile;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.Users;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A server on loopback with a user of each role: ada is an admin, will may write, and rita may read. */
public final class GuardedServer implements AutoCloseable {
    /** Few, so that the tests are quick. */
    private static final int ITERATIONS = 1000;

    private final Path usersFile;
    private final Users users;
    private final LocalServer local;

    public GuardedServer(Path folder) throws IOException, SQLException {
        this(folder, ServerOptions.loopback(0));
    }

    public GuardedServer(Path folder, ServerOptions options) throws IOException, SQLException {
        usersFile = folder.resolve("users");
        setUsers(
                account("ada", UserRole.ADMIN),
                account("will", UserRole.READ_WRITE),
                account("rita", UserRole.READ_ONLY));
        users = Users.open(usersFile);
        local = LocalServer.start(options.withSecurity(users, options.certificate()));
    }

    /** With a colon and a letter beyond ASCII, which HTTP Basic must carry. */
    public static String passwordOf(String user) {
        return "s\u00e9cret:of-" + user;
    }

    static Account account(String name, UserRole role) {
        return new Account(name, role, ScramVerifier.of(passwordOf(name), ITERATIONS));
    }

    static String basic(String user, String password) {
        return "Authorization: Basic "
                + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    static Connection connect(String url, String user, String password) throws SQLException {
        return DriverManager.getConnection(url, user, password);
    }

    public Connection connect(String user) throws SQLException {
        return connect(server().url(), user, passwordOf(user));
    }

    /** Takes a user out of the file, which the server follows. */
    public void remove(String user) throws IOException {
        Map<String, Account> accounts = UsersFile.read(usersFile);
        accounts.remove(user);
        UsersFile.write(usersFile, accounts.values());
    }

    void setUsers(Account... accounts) throws IOException {
        UsersFile.write(usersFile, List.of(accounts));
    }

    Path usersFile() {
        return usersFile;
    }

    Users users() {
        return users;
    }

    public Database database() {
        return local.database();
    }

    public DatabaseServer server() {
        return local.server();
    }

    @Override
    public void close() throws SQLException {
        local.close();
    }
}
