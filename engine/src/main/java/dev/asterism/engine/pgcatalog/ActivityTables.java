package dev.asterism.engine.pgcatalog;

import com.google.common.base.Strings;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.setting.PostgresqlSettings;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.engine.system.Viewpoint;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lists of sessions, locks and settings. Only an admin sees other users' sessions and locks. */
final class ActivityTables {
    /** A session, and the statement that it ran last if that is still open. */
    private record Backend(SessionActivity session, Optional<RunningQuery> query) {}

    private ActivityTables() {}

    static List<Filling<?>> all() {
        return List.of(
                activity(),
                locks(),
                settings(),
                Filling.of("pg_stat_database", List.of(InformationSchema.CATALOG))
                        .always("datid", Reader.DATABASE)
                        .with("datname", name -> name)
                        .lookUp(
                                "numbackends",
                                (reader, name) -> reader.viewpoint().sessions().count()));
    }

    private static Filling<Backend> activity() {
        return new Filling<Backend>(
                        "pg_stat_activity",
                        (reader, focus) -> reader.viewpoint()
                                .sessions()
                                .map(session -> new Backend(session, Optional.ofNullable(session.latestQuery()))))
                .always("datid", Reader.DATABASE)
                .always("datname", InformationSchema.CATALOG)
                .with("pid", each -> each.session().id())
                .lookUp(
                        "usesysid",
                        (reader, each) -> reader.roleOid(each.session().login().user()))
                .with("usename", each -> each.session().login().user())
                .with("application_name", each -> each.session().applicationName())
                .with("client_addr", each -> Strings.emptyToNull(each.session().client()))
                .with("backend_start", each -> each.session().connectedAt())
                .with(
                        "xact_start",
                        each -> Optional.ofNullable(each.session().transactionStart())
                                .or(() -> each.query().map(RunningQuery::startedAt))
                                .orElse(null))
                .with(
                        "query_start",
                        each -> each.query().map(RunningQuery::startedAt).orElse(null))
                .with(
                        "state_change",
                        each -> each.query()
                                .map(RunningQuery::startedAt)
                                .orElseGet(
                                        () -> Instant.now().minus(each.session().idleTime())))
                .with("state", each -> each.session().state())
                .with(
                        "query",
                        each -> each.query()
                                .map(query -> query.text().forSystemTables())
                                .orElse(""))
                .always("backend_type", "client backend");
    }

    private static Filling<Viewpoint.HeldLock> locks() {
        return new Filling<Viewpoint.HeldLock>("pg_locks", (reader, focus) -> {
                    Set<Long> visible = reader.viewpoint()
                            .sessions()
                            .map(SessionActivity::id)
                            .collect(Collectors.toSet());
                    return reader.viewpoint().outside().locks().stream()
                            .filter(held -> visible.contains(held.sessionId()));
                })
                .always("locktype", "advisory")
                .always("database", Reader.DATABASE)
                .with(
                        "classid",
                        held -> Integer.toUnsignedLong(
                                (int) (key(held).get(0) >> (key(held).size() == 1 ? Integer.SIZE : 0))))
                .with(
                        "objid",
                        held -> Integer.toUnsignedLong(
                                key(held).get(key(held).size() - 1).intValue()))
                .with("objsubid", held -> key(held).size())
                .with("pid", Viewpoint.HeldLock::sessionId)
                .with("mode", held -> held.lock().shared() ? "ShareLock" : "ExclusiveLock")
                .with("granted", Viewpoint.HeldLock::granted)
                .always("fastpath", false);
    }

    /** A lock's one number is shown as its two halves. */
    private static List<Long> key(Viewpoint.HeldLock held) {
        return held.lock().key();
    }

    private static Filling<String> settings() {
        List<String> names = Stream.concat(
                        Stream.concat(Setting.ALL.stream(), PostgresqlSettings.ALL.stream())
                                .map(Setting::name),
                        Stream.of("search_path", "TimeZone"))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
        return Filling.of("pg_settings", names)
                .with("name", name -> name)
                .lookUp(
                        "setting",
                        (reader, name) -> reader.viewpoint().outside().shown(Setting.named(name)))
                .lookUp(
                        "boot_val reset_val",
                        (reader, name) -> reader.viewpoint().initialSettings().text(Setting.named(name)))
                .always("context", "user")
                .always("vartype", "string")
                .always("pending_restart", false);
    }
}
