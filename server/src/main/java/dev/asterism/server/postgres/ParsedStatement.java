package dev.asterism.server.postgres;

import dev.asterism.engine.session.PostgresqlSession;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A statement as its client knows it.
 *
 * @param description its columns when it was prepared
 * @param parameterOids the type that the client sends for each parameter. It may declare more than the statement has.
 */
record ParsedStatement(
        Prepared prepared, PostgresqlSession.Outline outline, Description description, List<Long> parameterOids) {
    static ParsedStatement of(PostgresqlSession.Typed typed, PostgresqlSession.Outline outline) throws SQLException {
        return new ParsedStatement(typed.prepared(), outline, typed.prepared().describe(), typed.parameterOids());
    }

    /** A text that holds no statement. */
    static ParsedStatement empty(PostgresqlSession session) {
        return new ParsedStatement(
                session.engine().prepare(Preparation.of("")),
                new PostgresqlSession.Outline(StatementKind.UNKNOWN, 0, Optional.empty()),
                new Description(StatementKind.UNKNOWN, List.of(), List.of()),
                List.of());
    }

    /** This statement with the columns that it has now, if they are those of something that it only names. */
    ParsedStatement current() throws SQLException {
        return kind() == StatementKind.FETCH || kind() == StatementKind.EXECUTE
                ? new ParsedStatement(prepared, outline, prepared.describe(), parameterOids)
                : this;
    }

    boolean isEmpty() {
        return kind() == StatementKind.UNKNOWN;
    }

    /** The rows of a {@code COPY} are no result. */
    List<ResultColumn> columns() {
        return outline.copyOptions().isPresent() ? List.of() : description.columns();
    }

    StatementKind kind() {
        return description.kind();
    }

    /** Reads the values of a {@code Bind}. Text is left for the engine to read as its parameter's type. */
    List<@Nullable Object> readParameters(Message message) throws SQLException {
        Formats formats = Formats.read(message);
        int count = message.unsigned16();
        formats.requireFor(count, "parameters");
        if (count != parameterOids.size()) {
            throw States.violation(
                    "the message has %d parameters, and the statement needs %d".formatted(count, parameterOids.size()));
        }
        List<@Nullable Object> values = new ArrayList<>(count);
        for (int place = 0; place < count; place++) {
            byte[] value = message.value();
            if (value == null) {
                values.add(null);
            } else {
                values.add(
                        formats.isBinary(place)
                                ? BinaryInput.read(parameterOids.get(place), value)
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
                    && now.get(place).oids().type() == before.get(place).oids().type();
        }
        if (!same) {
            throw new Replies.ChangedResult();
        }
    }
}
