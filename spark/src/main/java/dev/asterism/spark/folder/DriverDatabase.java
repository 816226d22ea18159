package dev.asterism.spark.folder;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.StagingFolder;
import dev.asterism.storage.share.SharedFolder;
import dev.asterism.storage.share.SharedState;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.transaction.Transaction;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.jspecify.annotations.Nullable;

/**
 * One database, as all the sessions of Spark's driver use it. The driver holds its lock only while a write is under way.
 *
 * <p>Files that a commit replaces are removed when the lock is let go. So after such a commit the lock is kept until the
 * other queries that were reading have ended.
 */
public final class DriverDatabase {
    private static final System.Logger LOG = System.getLogger(DriverDatabase.class.getName());
    private static final Map<String, DriverDatabase> ALL = new ConcurrentHashMap<>();
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Path path;
    private final SharedFolder folder;

    /** Spark has one tracker for each query, and shows it while it optimizes that query and its subqueries. */
    private final Map<QueryPlanningTracker, Map<Optional<String>, SharedState>> statesByQuery = new WeakHashMap<>();

    private final Set<Long> readingExecutions = new HashSet<>();

    /** Commits take turns, so that none loses a conflict after its tasks have done their work. */
    private final Object commitTurn = new Object();

    private @Nullable Store store;
    private int leases;

    private DriverDatabase(String path) {
        this.path = Path.of(path);
        this.folder = ProcessResources.folder(path);
    }

    public static DriverDatabase of(CatalogOptions options) {
        return ALL.computeIfAbsent(options.path(), DriverDatabase::new);
    }

    /** The definitions as they are now. A folder with no database yet has the default schema, and nothing in it. */
    public synchronized Catalog catalog(@Nullable String snapshot) {
        return snapshot == null && !folder.holdsDatabase()
                ? Catalog.empty()
                : read(snapshot).catalog();
    }

    /** The one state that all scans of the query being optimized read. */
    public synchronized SharedState stateOfQuery(@Nullable String snapshot) {
        noteReading();
        if (QueryPlanningTracker.get().isEmpty()) {
            return read(snapshot);
        }
        return statesByQuery
                .computeIfAbsent(QueryPlanningTracker.get().get(), query -> new HashMap<>())
                .computeIfAbsent(Optional.ofNullable(snapshot), name -> read(snapshot));
    }

    /** Keeps this driver's writes from removing files until the calling thread's query has ended. */
    public synchronized void noteReading() {
        readingExecutions.removeIf(SparkContexts::hasEnded);
        SparkContexts.execution().ifPresent(readingExecutions::add);
    }

    private SharedState read(@Nullable String snapshot) {
        if (snapshot != null) {
            return folder.named(snapshot);
        }
        try {
            return store == null ? folder.closed() : folder.owned();
        } catch (AsterismException e) {
            throw explained(e);
        }
    }

    private static AsterismException explained(AsterismException failure) {
        return failure.state() != SqlState.OBJECT_IN_USE
                ? failure
                : new AsterismException(
                        failure.state(),
                        failure.getMessage()
                                + ". Close it there to write from Spark; to read, run CREATE SNAPSHOT there"
                                + " and set the catalog's option snapshot",
                        failure);
    }

    /** Takes the database's lock, and makes the database if it is missing. */
    public synchronized Lease lease(CatalogOptions options) {
        options.requireWritable();
        if (store == null) {
            try {
                store = Store.open(path, options.storeOptions());
            } catch (AsterismException e) {
                throw explained(e);
            }
        }
        leases++;
        return new Lease(store);
    }

    private synchronized void release() {
        if (--leases == 0) {
            Store closing = Objects.requireNonNull(store);
            store = null;
            try {
                closing.close();
            } catch (AsterismException e) {
                // The log holds every commit. To fail the write now would have it tried again, and its rows doubled.
                LOG.log(Level.WARNING, "cannot make a checkpoint in " + path, e);
            }
        }
    }

    private synchronized void holdForReaders() {
        Set<Long> readers = new HashSet<>(readingExecutions);
        SparkContexts.execution().ifPresent(readers::remove);
        readers.removeIf(SparkContexts::hasEnded);
        if (readers.isEmpty()) {
            return;
        }
        leases++;
        Thread waiter = new Thread(
                () -> {
                    while (!readers.stream().allMatch(SparkContexts::hasEnded)) {
                        LockSupport.parkNanos(POLL_NANOS);
                    }
                    release();
                },
                "asterism-lock-holder");
        waiter.setDaemon(true);
        waiter.start();
    }

    /** A hold on the lock. */
    public final class Lease implements AutoCloseable {
        private final Store open;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Lease(Store open) {
            this.open = open;
        }

        public long newTableId() {
            return open.newTableId();
        }

        public StagingFolder newStagingFolder() {
            return StagingFolder.create(path);
        }

        /** Does the work in one transaction on the latest state. It {@code removesRows} if it empties or drops a table. */
        public void commit(boolean removesRows, Consumer<Transaction> work) {
            synchronized (commitTurn) {
                try (Transaction transaction = open.begin()) {
                    work.accept(transaction);
                    // Queries read the log, so they must not meet a record that is not yet durable.
                    synchronized (DriverDatabase.this) {
                        transaction.commit();
                        if (removesRows) {
                            holdForReaders();
                        }
                    }
                }
            }
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                release();
            }
        }
    }
}
