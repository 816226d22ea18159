package dev.asterism.engine.session;

import dev.asterism.engine.client.ClientTypes;
import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.client.OidTypes;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.command.ProtocolCopy;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.file.Spool;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.setting.PostgresqlSettings;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.type.DataType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /**
     * What parsing alone tells of a statement.
     *
     * @param copyOptions those of a {@code COPY} whose rows come from the client or go to it
     */
    public record Outline(StatementKind kind, int parameterCount, Optional<Map<String, String>> copyOptions) {}

    /** A statement, and the type that its client sends for each parameter. */
    public record Typed(Prepared prepared, List<Long> parameterOids) {}

    /** What the reported settings come of. */
    private record Standing(Settings settings, String role, String readOnly) {}

    private final EngineSession engine;
    private @Nullable Standing standing;
    private Map<String, String> reported = Map.of();

    public PostgresqlSession(EngineSession engine) {
        this.engine = engine;
        engine.state().followPostgresql();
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
        return new Outline(
                Commands.of(statement).kind(), statement.parameterCount(), ProtocolCopy.optionsOf(statement));
    }

    /** A parameter that is not declared, or is declared as unknown, gets the type that its place asks for. */
    public Typed prepare(String sql, Outline outline, List<Long> declaredOids) throws SQLException {
        Map<Integer, ColumnType> types = new HashMap<>();
        for (int place = 0; place < Math.min(outline.parameterCount(), declaredOids.size()); place++) {
            int declared = place;
            OidTypes.of(declaredOids.get(place)).ifPresent(type -> types.put(declared, type));
        }
        EnginePrepared prepared = new EnginePrepared(engine, Preparation.of(sql), new DeclaredTypes(types));
        if (types.size() == outline.parameterCount()) {
            return new Typed(prepared, oids(declaredOids, List.of()));
        }
        List<DataType> inferred = engine.parameterTypes(prepared);
        return new Typed(
                new EnginePrepared(engine, prepared.preparation(), DeclaredTypes.fixing(inferred)),
                oids(declaredOids, inferred));
    }

    private static List<Long> oids(List<Long> declared, List<DataType> inferred) {
        List<Long> oids = new ArrayList<>();
        for (int place = 0; place < Math.max(declared.size(), inferred.size()); place++) {
            long given = place < declared.size() ? declared.get(place) : 0;
            boolean known = given != 0 && given != BuiltInType.UNKNOWN.oid();
            oids.add(known ? given : Oids.of(place < inferred.size() ? inferred.get(place) : DataType.VARCHAR));
        }
        return oids;
    }

    /** Runs {@code COPY ... FROM STDIN} on the rows that came for it, and counts them. Binary ones must have been turned into text. */
    public long copyIn(String sql, Spool rows, ExecutionOptions options) throws SQLException {
        return engine.copy(sql, statement -> ProtocolCopy.load(statement, rows.asInput("STDIN")), options)
                .updateCount();
    }

    public List<ResultColumn> columnsOfCursor(String name) throws SQLException {
        return Failures.translating(
                () -> ClientTypes.of(engine.kept().cursor(name).outputs()));
    }

    /** Keeps a statement of this session under a name, as {@code PREPARE} does. */
    public void keep(String name, Prepared statement) throws SQLException {
        Failures.run(() -> engine.kept().statements().add(name, (EnginePrepared) statement));
    }

    public boolean keeps(String name) {
        return engine.kept().statements().has(name);
    }

    public Typed kept(String name) throws SQLException {
        EnginePrepared found =
                Failures.translating(() -> engine.kept().statements().find(name));
        return new Typed(found, oids(List.of(), engine.parameterTypes(found)));
    }

    public void drop(String name) {
        engine.kept().statements().remove(name);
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
