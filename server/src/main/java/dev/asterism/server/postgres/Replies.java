package dev.asterism.server.postgres;

import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.SqlErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Writes the messages that tell a client how a statement went. */
record Replies(MessageWriter out) {
    /** The function of PostgreSQL's that reports a changed result. Its JDBC driver looks for the name, and prepares again. */
    private static final String REVALIDATION = "RevalidateCachedQuery";

    /** A prepared statement's columns are no longer those that its client was told. */
    static final class ChangedResult extends SQLException {
        private static final long serialVersionUID = 1L;

        ChangedResult() {
            super("cached plan must not change result type", SqlErrors.NOT_SUPPORTED);
        }
    }

    /** A message that is nothing but its type. */
    void signal(char type) throws IOException {
        out.begin(type).end();
    }

    void rowDescription(List<ResultColumn> columns, Formats formats) throws IOException {
        out.begin('T').int16(columns.size());
        for (int place = 0; place < columns.size(); place++) {
            ResultColumn column = columns.get(place);
            ResultColumn.Oids oids = column.oids();
            out.string(column.label())
                    .int32((int) oids.table())
                    .int16(oids.column())
                    .int32((int) oids.type())
                    .int16(BuiltInType.find(oids.type())
                            .filter(type -> type.oid() == oids.type())
                            .map(BuiltInType::length)
                            .orElse(-1))
                    .int32(oids.modifier())
                    .int16(formats.isBinary(place) ? 1 : 0);
        }
        out.end();
    }

    /** Says that the rows of a {@code COPY} follow, in one direction or the other. */
    void beginCopy(char type, boolean binary, int columns) throws IOException {
        out.begin(type).int8(binary ? 1 : 0).int16(columns);
        for (int place = 0; place < columns; place++) {
            out.int16(binary ? 1 : 0);
        }
        out.end();
    }

    /** Ends a statement, with how many rows it gave or changed. */
    void complete(StatementKind kind, long rows) throws IOException {
        out.begin('C').string(tag(kind, rows)).end();
    }

    private static String tag(StatementKind kind, long rows) {
        return switch (kind) {
            case INSERT -> "INSERT 0 " + rows;
            case SELECT, UPDATE, DELETE, MERGE, FETCH, MOVE -> kind + " " + rows;
            case CREATE_TABLE_AS -> "SELECT " + rows;
            case COPY_FROM, COPY_TO -> "COPY " + rows;
            case TRUNCATE -> "TRUNCATE TABLE";
            case SET_TRANSACTION -> "SET";
            case RELEASE_SAVEPOINT -> "RELEASE";
            case ROLLBACK_TO_SAVEPOINT -> "ROLLBACK";
            default -> kind.name().replace('_', ' ');
        };
    }

    void notices(List<String> notices) throws IOException {
        for (String notice : notices) {
            begin('N', "NOTICE", "00000", notice).int8(0).end();
        }
    }

    void warning(String state, String message) throws IOException {
        begin('N', "WARNING", state, message).int8(0).end();
    }

    /** The position counts characters from 1, and is 0 if there is none. */
    void error(SQLException failure, int position) throws IOException {
        report("ERROR", failure, position);
    }

    /** Sends the last message of a connection. */
    void fatal(SQLException failure) throws IOException {
        report("FATAL", failure, 0);
        out.flush();
    }

    private void report(String severity, SQLException failure, int position) throws IOException {
        ErrorFields fields = ErrorFields.of(failure);
        begin('E', severity, failure.getSQLState(), fields.problem());
        field('D', fields.detail());
        field('H', fields.hint());
        field('P', position == 0 ? "" : Integer.toString(position));
        field('s', fields.schema());
        field('t', fields.table());
        field('c', fields.column());
        field('n', fields.constraint());
        field('R', failure instanceof ChangedResult ? REVALIDATION : "");
        out.int8(0).end();
    }

    private MessageWriter begin(char type, String severity, String state, String message) {
        out.begin(type);
        field('S', severity);
        field('V', severity);
        field('C', state);
        return out.int8('M').string(message);
    }

    private void field(char code, String value) {
        if (!value.isEmpty()) {
            out.int8(code).string(value);
        }
    }
}
