package dev.asterism.server.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.EndedQuery;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.activity.SessionActivity;
import java.util.List;

/** What the system tables show, read without a statement, so that watching does not crowd out the recent queries. */
final class ActivityReport {
    private static final int RECENT_QUERIES = 50;

    private ActivityReport() {}

    static void write(Activity activity, Login viewer, ObjectNode reply) {
        ArrayNode sessions = reply.putArray("sessions");
        activity.sessions()
                .filter(session -> viewer.oversees(session.login()))
                .forEach(session -> write(session, sessions.addObject()));
        ArrayNode running = reply.putArray("running");
        activity.runningQueries()
                .filter(query -> viewer.oversees(query.session().login()))
                .forEach(query -> write(query, running.addObject()));
        ArrayNode recent = reply.putArray("recent");
        List<EndedQuery> ended = activity.recentQueries();
        for (int index = ended.size() - 1; index >= 0 && recent.size() < RECENT_QUERIES; index--) {
            if (viewer.oversees(ended.get(index).login())) {
                write(ended.get(index), recent.addObject());
            }
        }
    }

    private static void write(SessionActivity session, ObjectNode row) {
        row.put("id", session.id())
                .put("user", session.login().user())
                .put("role", session.login().role().label())
                .put("client", session.client())
                .put("application", session.applicationName())
                .put("state", session.state())
                .put("idleMs", session.idleTime().toMillis());
    }

    private static void write(RunningQuery query, ObjectNode row) {
        row.put("id", query.id())
                .put("session", query.session().id())
                .put("user", query.session().login().user())
                .put("state", query.state().label())
                .put("ms", query.busyNanos() / 1e6)
                .put("sql", query.text().forSystemTables());
        query.progress().ifPresent(share -> row.put("progress", share));
    }

    private static void write(EndedQuery query, ObjectNode row) {
        row.put("id", query.id())
                .put("user", query.login().user())
                .put("started", query.startMillis())
                .put("ms", query.busyNanos() / 1e6)
                .put("rows", query.rows())
                .put("state", query.sqlState())
                .put("error", query.error())
                .put("sql", query.text().forSystemTables());
    }
}
