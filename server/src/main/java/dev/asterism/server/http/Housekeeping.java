package dev.asterism.server.http;

import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.postgres.PostgresService;
import dev.asterism.server.security.Users;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Each second, ends idle transactions and the statements of vanished clients, and follows the users file. */
final class Housekeeping implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);

    private final Activity activity;
    private final ServerOptions options;
    private final PostgresService postgres;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "asterism-housekeeping");
        thread.setDaemon(true);
        return thread;
    });
    private final Future<?> rounds;
    private String lastComplaint = "";

    Housekeeping(Activity activity, ServerOptions options, PostgresService postgres) {
        this.postgres = postgres;
        this.activity = activity;
        this.options = options;
        this.rounds = timer.scheduleWithFixedDelay(this::round, 1, 1, TimeUnit.SECONDS);
    }

    private void round() {
        try {
            for (SessionActivity ended :
                    activity.endIdleTransactions(options.supervision().idleTransaction())) {
                LOG.warn("Ended session {}, which left a transaction or a result open and idle", ended.id());
            }
            postgres.endVanished();
            followUsers();
            lastComplaint = "";
        } catch (IOException e) {
            complain("Keeping the users that were last read, since the file cannot be used: " + e.getMessage());
        } catch (RuntimeException | VirtualMachineError e) {
            // Anything that escaped would end the rounds for good.
            complain("Could not end a session: " + e);
        }
    }

    private void followUsers() throws IOException {
        Users users = options.users();
        Set<String> changed = users == null ? Set.of() : users.reload();
        if (!changed.isEmpty()) {
            LOG.info("Ending the sessions of changed or removed users: {}", changed);
            activity.endSessionsOf(changed, null);
        }
    }

    private void complain(String complaint) {
        if (!complaint.equals(lastComplaint)) {
            LOG.error(SqlErrors.oneLine(complaint));
        }
        lastComplaint = complaint;
    }

    @Override
    public void close() {
        rounds.cancel(false);
        timer.shutdown();
    }
}
