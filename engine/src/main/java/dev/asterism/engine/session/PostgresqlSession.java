package dev.asterism.engine.session;

import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.setting.PostgresqlSettings;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Statement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session as PostgreSQL's protocol needs it. Unquoted names fold to lower case, and a parameter has one type for all its values. */
public final class PostgresqlSession {
    /** The settings that a client is told of whenever they change. */
    private static final List<String> REPORTED = List.of(
            "application_name",
            "client_encoding",
            "DateStyle",
            "default_transaction_read_only",
            "in_hot_standby",
            "integer_datetimes",
            "IntervalStyle",
            "is_superuser",
            "server_encoding",
            "server_version",
            "session_authorization",
            "standard_conforming_strings",
            "TimeZone");

    /** What parsing alone tells of a statement. */
    public record Outline(StatementKind kind, int parameterCount) {}

    /** What the reported settings come of. */
    private record Standing(Settings settings, String role, String readOnly) {}

    private final EngineSession engine;
    private @Nullable Standing standing;
    private Map<String, String> reported = Map.of();

    public PostgresqlSession(EngineSession engine) {
        this.engine = engine;
        engine.followPostgresql();
    }

    /** A client's first settings as a connection's options. There a zone is Java's, whose offsets count the other way. */
    public static Map<String, String> asOptions(Map<String, String> settings) throws SQLException {
        return Failures.translating(() -> {
            Map<String, String> options = new LinkedHashMap<>(settings);
            options.replaceAll((name, value) -> Setting.named(name).equals(Setting.TIME_ZONE)
                    ? Settings.defaults(1 << 30)
                            .with(Setting.TIME_ZONE, value)
                            .get(Setting.TIME_ZONE)
                            .getId()
                    : value);
            return options;
        });
    }

    public EngineSession engine() {
        return engine;
    }

    public Outline outline(String sql) throws SQLException {
        Statement statement = engine.parsed(sql);
        return new Outline(Commands.of(statement).kind(), statement.parameterCount());
    }

    /** Checks a statement. A parameter without a declared type gets the one that its place asks for. */
    public Prepared prepare(String sql, Map<Integer, ColumnType> declared) throws SQLException {
        EnginePrepared open = new EnginePrepared(engine, Preparation.of(sql), new DeclaredTypes(declared));
        int count = engine.parsed(sql).parameterCount();
        return declared.size() == count
                ? open
                : open.withTypes(open.describe().parameters().stream()
                        .map(PostgresqlSession::unsized)
                        .toList());
    }

    /** A parameter beside a {@code DECIMAL} may be any number. */
    private static ColumnType unsized(ColumnType type) {
        return type.kind() == SqlType.DECIMAL ? new ColumnType(SqlType.NUMERIC, 0, 0) : type;
    }

    /** Keeps a statement of this session under a name, as {@code PREPARE} does. */
    public void keep(String name, Prepared statement) throws SQLException {
        Failures.run(() -> engine.namedStatements().add(name, (EnginePrepared) statement));
    }

    public boolean keeps(String name) {
        return engine.namedStatements().has(name);
    }

    public Prepared kept(String name) throws SQLException {
        return Failures.translating(() -> engine.namedStatements().find(name));
    }

    public void drop(String name) {
        engine.namedStatements().remove(name);
    }

    /** By PostgreSQL's names. The map stays the same object until one of them may have changed. */
    public Map<String, String> reportedSettings() {
        SessionState state = engine.state();
        Standing now = new Standing(
                state.settings(),
                state.roles().currentName(),
                state.shown(PostgresqlSettings.READ_ONLY_BY_DEFAULT, state.settings()));
        if (!now.equals(standing)) {
            Map<String, String> texts = new LinkedHashMap<>();
            REPORTED.forEach(name -> texts.put(name, state.shown(Setting.named(name), now.settings())));
            reported = texts;
            standing = now;
        }
        return reported;
    }

    /** Fails with the reason, if the session has ended. */
    public void requireOpen() throws SQLException {
        Failures.run(engine::requireOpen);
    }
}
