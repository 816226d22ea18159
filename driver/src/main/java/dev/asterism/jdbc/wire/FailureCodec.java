package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.SessionFailure;
import java.sql.SQLException;

/** Failures as the protocol sends them: the SQLSTATE, the message and the fields, but never a stack trace. */
public final class FailureCodec {
    private FailureCodec() {}

    public static Wire.Failure encode(SQLException failure) {
        ErrorFields fields = ErrorFields.of(failure);
        String message = String.valueOf(failure.getMessage());
        return Wire.Failure.newBuilder()
                .setSqlState(failure.getSQLState())
                .setMessage(message)
                .setProblem(fields.problem().equals(message) ? "" : fields.problem())
                .setLine(fields.line())
                .setOffset(fields.offset())
                .setDetail(fields.detail())
                .setHint(fields.hint())
                .setSchema(fields.schema())
                .setTable(fields.table())
                .setColumn(fields.column())
                .setConstraint(fields.constraint())
                .build();
    }

    public static SQLException decode(Wire.Failure failure) {
        ErrorFields fields = new ErrorFields(
                failure.getProblem().isEmpty() ? failure.getMessage() : failure.getProblem(),
                failure.getLine(),
                failure.getOffset(),
                failure.getDetail(),
                failure.getHint(),
                failure.getSchema(),
                failure.getTable(),
                failure.getColumn(),
                failure.getConstraint());
        return new SessionFailure(failure.getSqlState(), failure.getMessage(), fields, null);
    }
}
