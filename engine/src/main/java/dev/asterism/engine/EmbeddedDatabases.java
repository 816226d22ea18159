package dev.asterism.engine;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.setting.DatabaseOptions;
import dev.asterism.engine.setting.Settings;
import dev.asterism.jdbc.backend.EmbeddedProvider;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.OwnerOnly;
import dev.asterism.storage.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The databases that JDBC URLs have opened in this JVM. Each is released by its last connection, unless it is kept. */
public final class EmbeddedDatabases implements EmbeddedProvider {
    /** By a folder's real path, or by the name of a database in memory. */
    private static final ConcurrentHashMap<Object, Shared> OPEN = new ConcurrentHashMap<>();

    static {
        Preloader.start();
    }

    /** One name's database. Its lock covers opening and closing, so other names never wait for its files. */
    private static final class Shared {
        private @Nullable Database database;
        private int connections;
        private boolean kept;
        private boolean retired;
    }

    @Override
    public Session openFile(Path directory, Map<String, String> options) throws SQLException {
        return Failures.translating(() -> {
            Settings settings = Database.initialSettings().withOptions(options);
            DatabaseOptions opening = DatabaseOptions.of(options, SharedResources.STORE_OPTIONS);
            Path folder = realFolder(directory);
            return connect(
                    folder,
                    () -> Database.embedded(Store.open(folder, opening.store()), folder, opening.tempSpace(folder)),
                    opening.keep(),
                    settings,
                    options);
        });
    }

    @Override
    public Session openMemory(String name, Map<String, String> options) throws SQLException {
        return Failures.translating(() -> {
            Settings settings = Database.initialSettings().withOptions(options);
            DatabaseOptions opening = DatabaseOptions.of(options, SharedResources.STORE_OPTIONS);
            boolean named = !name.isEmpty();
            return connect(
                    named ? name : new Object(),
                    () -> Database.embedded(Store.inMemory(opening.store()), null, opening.tempSpace(null)),
                    named && opening.keep(),
                    settings,
                    options);
        });
    }

    private static Session connect(
            Object key, Supplier<Database> opener, boolean keep, Settings settings, Map<String, String> options) {
        while (true) {
            Shared shared = OPEN.computeIfAbsent(key, absent -> new Shared());
            synchronized (shared) {
                if (shared.retired) {
                    continue;
                }
                try {
                    if (shared.database == null) {
                        shared.database = opener.get();
                    }
                    Session session = shared.database.openSession(
                            settings, Login.unchecked(options), "", () -> disconnect(key, shared));
                    shared.connections++;
                    shared.kept |= keep;
                    return session;
                } finally {
                    retireIfUnused(key, shared);
                }
            }
        }
    }

    private static void disconnect(Object key, Shared shared) {
        synchronized (shared) {
            shared.connections--;
            retireIfUnused(key, shared);
        }
    }

    private static void retireIfUnused(Object key, Shared shared) {
        if (shared.connections > 0 || shared.kept) {
            return;
        }
        shared.retired = true;
        try {
            if (shared.database != null) {
                shared.database.closeStore();
            }
        } finally {
            OPEN.remove(key);
        }
    }

    private static Path realFolder(Path directory) {
        try {
            if (!Files.exists(directory)) {
                OwnerOnly.createFolders(directory);
            }
            return directory.toRealPath();
        } catch (IOException failure) {
            throw new AsterismException(
                    SqlState.IO_ERROR,
                    "cannot make the folder %s: %s".formatted(directory, failure.getMessage()),
                    failure);
        }
    }
}
