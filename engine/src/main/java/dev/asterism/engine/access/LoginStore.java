package dev.asterism.engine.access;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a database's logins are kept: a {@link UsersFile}, which both SQL and {@code asterism user} edit.
 * Threads may share it.
 */
public final class LoginStore {
    /** Null for a database in memory. */
    private final @Nullable Path file;

    private final boolean mayBeMissing;
    private volatile Map<String, Account> accounts = Map.of();

    private LoginStore(@Nullable Path file, boolean mayBeMissing) {
        this.file = file;
        this.mayBeMissing = mayBeMissing;
    }

    /** The file that a server was given. */
    public static LoginStore open(Path file) throws IOException {
        LoginStore store = new LoginStore(file, false);
        store.reload();
        return store;
    }

    /** The logins of a database that is given no other file. They are in its folder, once there are any. */
    public static LoginStore ofDatabase(@Nullable Path folder) {
        LoginStore store = new LoginStore(folder == null ? null : folder.resolve(SecretFiles.LOGINS), true);
        try {
            store.reload();
        } catch (IOException failure) {
            throw new AsterismException(SqlState.IO_ERROR, "cannot read the logins: " + failure.getMessage(), failure);
        }
        return store;
    }

    /** By name. It is the same object until an account changes. */
    public Map<String, Account> accounts() {
        return accounts;
    }

    /** Reads the file again, and returns the names of the users who were changed or removed. */
    public synchronized Set<String> reload() throws IOException {
        Map<String, Account> old = accounts;
        Map<String, Account> read = read();
        if (!read.equals(old)) {
            accounts = read;
        }
        return old.values().stream()
                .filter(account -> !account.equals(read.get(account.name())))
                .map(Account::name)
                .collect(Collectors.toSet());
    }

    /**
     * Edits the accounts together with a transaction. The new file is written before the commit and takes the place of the
     * old one after it, so if either is refused, neither takes effect.
     */
    public synchronized void change(Consumer<Map<String, Account>> edit, Runnable commit) {
        try {
            if (file == null) {
                commit.run();
            } else if (!mayBeMissing && !Files.exists(file)) {
                throw new NoSuchFileException(file.toString());
            } else {
                UsersFile.edit(file, edit::accept, commit);
            }
            // What others have just written is left for the next reload to find.
            Map<String, Account> known = new TreeMap<>(accounts);
            edit.accept(known);
            accounts = Collections.unmodifiableMap(known);
        } catch (IOException failure) {
            throw new AsterismException(
                    SqlState.IO_ERROR,
                    "cannot change the users file %s, which needs the right to write it and its folder: %s"
                            .formatted(file, failure.getMessage()),
                    failure);
        }
    }

    private Map<String, Account> read() throws IOException {
        if (file == null) {
            return accounts;
        }
        return mayBeMissing && !Files.exists(file) ? Map.of() : Collections.unmodifiableMap(UsersFile.read(file));
    }
}
