package dev.asterism.server.postgres;

import dev.asterism.engine.session.PostgresqlSession;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A statement as its client knows it.
 *
 * @param description its columns when it was prepared
 * @param parameterIds the type that the client sends for each parameter. It may declare more than the statement has.
 */
record ParsedStatement(Prepared prepared, Description description, List<Integer> parameterIds) {
    /** Has the engine check a text, and infer the types of the parameters that have no declared one. */
    static ParsedStatement of(PostgresqlSession session, String sql, int count, List<Integer> declaredIds)
            throws SQLException {
        Map<Integer, ColumnType> types = new HashMap<>();
        for (int place = 0; place < Math.min(count, declaredIds.size()); place++) {
            ColumnType type = WireTypes.ofId(declaredIds.get(place));
            if (type != null) {
                types.put(place, type);
            }
        }
        return of(session.prepare(sql, types), declaredIds);
    }

    static ParsedStatement of(Prepared prepared, List<Integer> declaredIds) throws SQLException {
        Description description = prepared.describe();
        List<Integer> ids = new ArrayList<>(declaredIds);
        for (int place = 0; place < description.parameters().size(); place++) {
            int inferred = WireTypes.idOf(description.parameters().get(place));
            if (place == ids.size()) {
                ids.add(inferred);
            } else if (WireTypes.isUnknown(ids.get(place))) {
                ids.set(place, inferred);
            }
        }
        ids.replaceAll(id -> WireTypes.isUnknown(id) ? WireTypes.TEXT : id);
        return new ParsedStatement(prepared, description, ids);
    }

    /** A text that holds no statement. */
    static ParsedStatement empty(PostgresqlSession session) {
        return new ParsedStatement(
                session.engine().prepare(Preparation.of("")),
                new Description(StatementKind.UNKNOWN, List.of(), List.of()),
                List.of());
    }

    boolean isEmpty() {
        return kind() == StatementKind.UNKNOWN;
    }

    List<ResultColumn> columns() {
        return description.columns();
    }

    StatementKind kind() {
        return description.kind();
    }

    /** Reads the values of a {@code Bind}. Text is left for the engine to read as its parameter's type. */
    List<@Nullable Object> readParameters(Message message) throws SQLException {
        Formats formats = Formats.read(message);
        int count = message.unsigned16();
        formats.requireFor(count, "parameters");
        if (count != parameterIds.size()) {
            throw States.violation(
                    "the message has %d parameters, and the statement needs %d".formatted(count, parameterIds.size()));
        }
        List<@Nullable Object> values = new ArrayList<>(count);
        for (int place = 0; place < count; place++) {
            byte[] value = message.value();
            if (value == null) {
                values.add(null);
            } else {
                values.add(
                        formats.isBinary(place)
                                ? BinaryInput.read(parameterIds.get(place), value)
                                : Message.utf8(value));
            }
        }
        return values.subList(0, description.parameters().size());
    }

    /** Fails if a change of definitions has made the statement give other columns than the client expects. */
    void requireColumns(List<ResultColumn> now) throws SQLException {
        List<ResultColumn> before = description.columns();
        boolean same = now.size() == before.size();
        for (int place = 0; same && place < now.size(); place++) {
            same = now.get(place).label().equals(before.get(place).label())
                    && WireTypes.idOf(now.get(place).type())
                            == WireTypes.idOf(before.get(place).type());
        }
        if (!same) {
            throw new Replies.ChangedResult();
        }
    }
}
