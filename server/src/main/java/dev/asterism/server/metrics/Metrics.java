package dev.asterism.server.metrics;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.asterism.engine.Database;
import dev.asterism.engine.ResourceUsage;
import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.EndedQuery;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.server.security.Users;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the statements that end, and reports them with the state of the database and the process. */
public final class Metrics implements Consumer<EndedQuery> {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final Database database;
    private final @Nullable Users users;
    private final Histogram durations = new Histogram();
    private final LongAdder queuedNanos = new LongAdder();
    private final LongAdder rows = new LongAdder();
    private final Map<String, LongAdder> errors = new ConcurrentSkipListMap<>();

    public Metrics(Database database, @Nullable Users users) {
        this.database = database;
        this.users = users;
    }

    @Override
    public void accept(EndedQuery query) {
        durations.add(query.busyNanos());
        queuedNanos.add(query.queuedNanos());
        rows.add(query.rows());
        if (query.sqlState() != null) {
            errors.computeIfAbsent(query.sqlState(), first -> new LongAdder()).increment();
        }
    }

    public String scrape() {
        Exposition page = new Exposition();
        page.family("asterism_build_info", "gauge", "The release.")
                .sample("asterism_build_info", "version", Product.VERSION, 1);
        writeActivity(page);
        writeResources(page);
        writeProcess(page);
        return page.toString();
    }

    private void writeActivity(Exposition page) {
        Activity activity = database.activity();
        writeByState(
                page,
                "asterism_sessions",
                "Open sessions.",
                List.of("active", "idle", "idle in transaction"),
                activity.sessions().map(SessionActivity::state).toList());
        writeByState(
                page,
                "asterism_queries",
                "Statements that have not ended.",
                Arrays.stream(RunningQuery.State.values())
                        .map(RunningQuery.State::label)
                        .toList(),
                activity.runningQueries().map(query -> query.state().label()).toList());
        durations.write(page, "asterism_query_duration_seconds", "Statements that have ended, by their time.");
        page.counter(
                "asterism_query_queued_seconds_total",
                "Time that ended statements waited for their turn.",
                queuedNanos.sum() / 1e9);
        page.counter("asterism_query_rows_total", "Rows that ended statements returned or changed.", rows.sum());
        page.family("asterism_query_errors_total", "counter", "Statements that failed.");
        errors.forEach((state, count) -> page.sample("asterism_query_errors_total", "sqlstate", state, count.sum()));
        if (users != null) {
            page.counter("asterism_login_failures_total", "Credentials that were refused.", users.failures());
            page.counter("asterism_password_hashes_total", "Passwords that needed the slow hash.", users.slowHashes());
        }
    }

    private static void writeByState(
            Exposition page, String name, String help, List<String> states, List<String> found) {
        page.family(name, "gauge", help);
        states.forEach(state -> page.sample(name, "state", state, Collections.frequency(found, state)));
    }

    private void writeResources(Exposition page) {
        ResourceUsage usage = database.usage();
        page.gauge(
                "asterism_memory_reserved_bytes",
                "What statements, results and transactions hold.",
                usage.reservedBytes());
        page.gauge("asterism_pinned_snapshots", "Snapshots in use, which keep their files.", usage.pinnedSnapshots());
        page.gauge("asterism_temporary_files", "Files that statements have spilled to.", usage.temporaryFiles());
        page.gauge("asterism_temporary_bytes", "The size of those files.", usage.temporaryBytes());
    }

    private static void writeProcess(Exposition page) {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        page.gauge("jvm_heap_used_bytes", "The heap in use, garbage included.", heap.getUsed());
        page.gauge("jvm_heap_max_bytes", "The largest that the heap may be.", heap.getMax());
        page.counter(
                "jvm_gc_seconds_total",
                "Time in the garbage collector.",
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                                .sum()
                        / 1e3);
        page.gauge(
                "jvm_threads_current",
                "Live threads.",
                ManagementFactory.getThreadMXBean().getThreadCount());
        page.gauge(
                "process_start_time_seconds",
                "When the server started, since 1970.",
                ManagementFactory.getRuntimeMXBean().getStartTime() / 1000);
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
            page.counter("process_cpu_seconds_total", "Processor time.", unix.getProcessCpuTime() / 1e9);
            page.gauge("process_open_fds", "Open files and sockets.", unix.getOpenFileDescriptorCount());
            page.gauge("process_max_fds", "The limit on those.", unix.getMaxFileDescriptorCount());
        }
    }
}
