package dev.asterism.engine;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.LoginRules;
import dev.asterism.engine.access.LoginStore;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Roles;
import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.attach.AttachPolicy;
import dev.asterism.engine.attach.Passwords;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.definition.ViewIds;
import dev.asterism.engine.execution.Budgets;
import dev.asterism.engine.execution.IndexConditions;
import dev.asterism.engine.execution.Services;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.execution.TemporarySchemas;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.result.IdleResults;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.engine.setting.DatabaseOptions;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.CheckReport;
import dev.asterism.storage.store.CopyReport;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.store.StoreOptions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open database, for a program such as the server that manages its life itself. Threads may share it. */
public final class Database implements AutoCloseable {
    private final Services services;
    private final Set<EngineSession> sessions = ConcurrentHashMap.newKeySet();
    private volatile Settings defaults;
    private volatile Set<String> setByOperator = Set.of();
    private volatile LoginStore logins;
    private FileAccess files = FileAccess.ANYWHERE;
    private boolean closed;

    private Database(Store store, @Nullable Path folder, Settings defaults, Budgets budgets) {
        this.defaults = defaults;
        try {
            this.logins = LoginStore.ofDatabase(folder);
            this.services = Services.of(
                    store, SharedResources.WORKERS, SharedResources.SCHEDULER, budgets, Passwords.open(store, folder));
            TemporarySchemas.drop(store, leftByACrash -> true);
            ViewIds.complete(store);
            services.rollupMaintenance().start();
        } catch (RuntimeException failure) {
            store.close();
            throw failure;
        }
        SharedResources.opened(this);
    }

    /**
     * Opens the database stored in a folder, making it if it is missing. Options are those of a JDBC URL; settings
     * among them are the defaults of its sessions, and {@code memory_limit} is also its whole budget, for the cache and
     * all statements together.
     */
    public static Database open(Path directory, Map<String, String> options) throws SQLException {
        return managed(options, directory, store -> Store.open(directory, store));
    }

    /** Opens a private database in memory. */
    public static Database inMemory(Map<String, String> options) throws SQLException {
        return managed(options, null, Store::inMemory);
    }

    /** Verifies every checksum and invariant of a stored database that is not open, and changes nothing. */
    public static IntegrityReport check(Path directory) throws SQLException {
        CheckReport report = Failures.translating(() -> Store.check(directory, new IndexConditions()));
        return new IntegrityReport(report.tables(), report.rows(), report.files(), report.bytes(), report.problems());
    }

    /** Fails unless a folder holds a database, and changes nothing. */
    public static void requireStored(Path directory) throws SQLException {
        Failures.run(() -> Store.requireStored(directory));
    }

    /**
     * Copies a backup into a folder that is missing or empty, and verifies its checksums. An interrupt stops it, and leaves nothing.
     *
     * @param progress hears the share that is done
     */
    public static RestoreReport restore(Path backup, Path directory, DoubleConsumer progress) throws SQLException {
        CopyReport copy = Failures.translating(() -> Store.restore(backup, directory, (done, all) -> {
            if (Thread.currentThread().isInterrupted()) {
                throw new AsterismException(SqlState.QUERY_CANCELLED, "the restore was cancelled");
            }
            progress.accept((double) done / Math.max(1, all));
        }));
        List<String> users = Failures.translating(() -> {
            // A backup by an earlier release has passwords in its catalog, which this moves out.
            try (Store restored = Store.open(directory, SharedResources.STORE_OPTIONS.withBackground(false))) {
                Passwords.open(restored, directory);
                return usersOf(restored);
            }
        });
        return new RestoreReport(
                new IntegrityReport(copy.tables(), copy.rows(), copy.files(), copy.bytes(), List.of()), users);
    }

    private static List<String> usersOf(Store store) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.catalog().permissions().roles().stream()
                    .filter(role -> role.has(RoleDefinition.Attribute.LOGIN))
                    .map(RoleDefinition::name)
                    .sorted()
                    .toList();
        }
    }

    private static Database managed(
            Map<String, String> options, @Nullable Path folder, Function<StoreOptions, Store> opener)
            throws SQLException {
        return Failures.translating(() -> {
            Settings defaults = initialSettings().withOptions(options);
            long limit = defaults.get(Setting.MEMORY_LIMIT);
            boolean ownLimit = limit != initialSettings().get(Setting.MEMORY_LIMIT);
            StoreOptions shared = SharedResources.STORE_OPTIONS;
            DatabaseOptions opening = DatabaseOptions.of(
                    options, ownLimit ? shared.withCacheBytes(Math.min(limit, SharedResources.CEILING_BYTES)) : shared);
            MemoryPool pool = opening.store().cache().pool();
            return new Database(
                    opener.apply(opening.store()),
                    folder,
                    defaults,
                    new Budgets(
                            pool,
                            ownLimit ? new IdleResults(pool) : SharedResources.IDLE_RESULTS,
                            pool.capacity(),
                            opening.tempSpace(folder)));
        });
    }

    /** A database of the embedding program, which may let a statement have more than the shared budget. */
    static Database embedded(Store store, @Nullable Path folder, TempSpace temp) {
        MemoryPool pool = SharedResources.STORE_OPTIONS.cache().pool();
        Database database = new Database(
                store,
                folder,
                initialSettings(),
                new Budgets(pool, SharedResources.IDLE_RESULTS, SharedResources.CEILING_BYTES, temp));
        database.services.attachments().allow(AttachPolicy.ANY);
        return database;
    }

    static Settings initialSettings() {
        return Settings.defaults(SharedResources.STATEMENT_BYTES);
    }

    /** Lets sessions opened from now on use only files under these folders; none, if the list is empty. The guarded files stay as they are. */
    public synchronized void restrictFiles(List<Path> folders, Path... guarded) throws SQLException {
        files = Failures.translating(() -> FileAccess.within(folders, List.of(guarded)));
    }

    public LoginStore logins() {
        return logins;
    }

    /** Keeps the logins elsewhere than in the database's folder. */
    public void useLogins(LoginStore store) {
        logins = store;
    }

    /** Has new sessions begin with these settings. The limits among them are ceilings for all but admins. */
    public void setSessionDefaults(Map<String, String> settings) throws SQLException {
        defaults = Failures.translating(() -> defaults.withOptions(settings));
        setByOperator = Set.copyOf(settings.keySet());
    }

    /** What this database's statements, results and transactions hold now. */
    public ResourceUsage usage() {
        Budgets budgets = services.budgets();
        return new ResourceUsage(
                budgets.reservedBytes(),
                services.store().pinnedSnapshots(),
                budgets.temp().files(),
                budgets.temp().bytes());
    }

    /** Why the database takes no writes now, in words that anyone may see; empty if it does. */
    public Optional<String> whyNoWrites() {
        return services.store().whyNoWrites();
    }

    /** Allows attached databases whose URLs begin with one of these. Until then, none is allowed. */
    public void allowAttaching(List<String> prefixes) throws SQLException {
        Failures.run(() -> services.attachments().allow(AttachPolicy.allowing(prefixes)));
    }

    /** The sessions and their statements, for a server to limit and to watch. */
    public Activity activity() {
        return services.activity();
    }

    /** Opens a session that may do everything. Options are {@code SET} names and values, and {@code user}. */
    public Session openSession(Map<String, String> options) throws SQLException {
        return openSession(options, Login.unchecked(options), "");
    }

    /** Opens a session for a user whom the caller has checked. The client is its network address. */
    public EngineSession openSession(Map<String, String> options, Login login, String client) throws SQLException {
        return Failures.translating(() -> {
            Rights rights = admit(login);
            Map<String, String> ofRole = rights.role().settings();
            Settings begun = defaults.withOptions(ofRole);
            Set<String> capped = new HashSet<>(setByOperator);
            capped.addAll(ofRole.keySet());
            Settings allowed = rights.isAdmin() ? begun : begun.capping(capped);
            return openSession(allowed.withOptions(options), login, client, () -> {});
        });
    }

    /** Fails unless a user whom the caller has checked may log in now. */
    public void requireLogin(Login login) throws SQLException {
        Failures.run(() -> admit(login));
    }

    private Rights admit(Login login) {
        Catalog catalog = catalog();
        Rights rights = rightsOf(login, catalog);
        LoginRules.require(rights, catalog);
        return rights;
    }

    private Rights rightsOf(Login login, Catalog catalog) {
        return new Roles(catalog.permissions(), logins.accounts()).rightsOf(login);
    }

    private synchronized Catalog catalog() {
        if (closed) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the database is closed");
        }
        try (Snapshot snapshot = services.store().snapshot()) {
            return snapshot.catalog();
        }
    }

    synchronized EngineSession openSession(Settings settings, Login login, String client, Runnable afterClose) {
        Rights rights = rightsOf(login, catalog());
        SessionActivity entered = activity()
                .open(
                        new Login(login.user(), rights.builtIn(), login.checked()),
                        client,
                        rights.isAdmin() ? -1 : rights.role().connectionLimit());
        SessionState state = new SessionState(services, files, entered, settings, login, this::logins);
        EngineSession session = new EngineSession(state, ended -> {
            sessions.remove(ended);
            afterClose.run();
        });
        sessions.add(session);
        return session;
    }

    /** Closes the sessions that are still open, then the files. Closing twice is harmless. */
    @Override
    public synchronized void close() throws SQLException {
        if (closed) {
            return;
        }
        closed = true;
        try {
            for (EngineSession session : sessions) {
                session.close();
            }
        } finally {
            Failures.run(this::closeStore);
        }
    }

    void closeStore() {
        services.attachments().close();
        try {
            services.rollupMaintenance().close();
            services.store().close();
        } finally {
            SharedResources.closed(this);
        }
    }
}
