package dev.asterism.engine.system;

import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.activity.EndedQuery;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.setting.Setting;
import dev.asterism.storage.type.DataType;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The views of sessions, queries and settings. Only an admin sees other users' rows. */
final class ActivityViews {
    private record Listed(SessionActivity session, boolean own) {}

    private record Configured(Setting<?> setting, Viewpoint viewpoint) {}

    private ActivityViews() {}

    static List<SystemView<?>> all() {
        return List.of(sessions(), runningQueries(), recentQueries(), settings());
    }

    private static SystemView<Listed> sessions() {
        return SystemView.seenFrom(
                        "sessions",
                        UserRole.NONE,
                        viewpoint -> viewpoint
                                .sessions()
                                .map(session -> new Listed(session, session.equals(viewpoint.session()))))
                .add("session_id", DataType.BIGINT, listed -> listed.session().id())
                .text("user_name", listed -> listed.session().login().user())
                .text("user_role", listed -> listed.session().login().role().label())
                .text(
                        "client_address",
                        listed -> listed.session().client().isEmpty()
                                ? null
                                : listed.session().client())
                .text("application_name", listed -> listed.session().applicationName())
                .text("state", listed -> listed.session().state())
                .add(
                        "connected_at",
                        DataType.TIMESTAMP_TZ,
                        listed -> listed.session().connectedAt())
                .add(
                        "transaction_start",
                        DataType.TIMESTAMP_TZ,
                        listed -> listed.session().transactionStart())
                .add(
                        "idle_ms",
                        DataType.DOUBLE,
                        listed -> millis(listed.session().idleTime().toNanos()))
                .add("is_current", DataType.BOOLEAN, Listed::own);
    }

    private static SystemView<RunningQuery> runningQueries() {
        return SystemView.seenFrom(
                        "running_queries",
                        UserRole.NONE,
                        viewpoint -> viewpoint
                                .activity()
                                .runningQueries()
                                .filter(query -> viewpoint.shows(query.session().login())))
                .add("query_id", DataType.BIGINT, RunningQuery::id)
                .add("session_id", DataType.BIGINT, query -> query.session().id())
                .text("user_name", query -> query.session().login().user())
                .text("state", query -> query.state().label())
                .add("started_at", DataType.TIMESTAMP_TZ, RunningQuery::startedAt)
                .add("elapsed_ms", DataType.DOUBLE, query -> millis(query.busyNanos()))
                .add("progress", DataType.DOUBLE, query -> boxed(query.progress()))
                .add("row_count", DataType.BIGINT, RunningQuery::rows)
                .text("query", query -> query.text().forSystemTables());
    }

    private static SystemView<EndedQuery> recentQueries() {
        return SystemView.seenFrom(
                        "recent_queries",
                        UserRole.NONE,
                        viewpoint -> viewpoint.activity().recentQueries().stream()
                                .filter(query -> viewpoint.shows(query.login())))
                .add("query_id", DataType.BIGINT, EndedQuery::id)
                .add("session_id", DataType.BIGINT, EndedQuery::sessionId)
                .text("user_name", query -> query.login().user())
                .add("started_at", DataType.TIMESTAMP_TZ, query -> Instant.ofEpochMilli(query.startMillis()))
                .add("elapsed_ms", DataType.DOUBLE, query -> millis(query.busyNanos()))
                .add("queued_ms", DataType.DOUBLE, query -> millis(query.queuedNanos()))
                .add("row_count", DataType.BIGINT, EndedQuery::rows)
                .text("error_code", EndedQuery::sqlState)
                .text("error_message", EndedQuery::error)
                .text("query", query -> query.text().forSystemTables());
    }

    private static SystemView<Configured> settings() {
        return SystemView.seenFrom(
                        "settings",
                        UserRole.NONE,
                        viewpoint -> Setting.ALL.stream().map(setting -> new Configured(setting, viewpoint)))
                .text("name", each -> each.setting().name())
                .text("setting", each -> each.viewpoint().settings().text(each.setting()))
                .text("reset_value", each -> each.viewpoint().initialSettings().text(each.setting()));
    }

    private static double millis(long nanos) {
        return Math.round(nanos / 1e3) / 1e3;
    }

    private static @Nullable Double boxed(OptionalDouble share) {
        return share.isPresent() ? share.getAsDouble() : null;
    }
}
