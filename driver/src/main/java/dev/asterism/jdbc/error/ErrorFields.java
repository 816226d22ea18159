package dev.asterism.jdbc.error;

import java.io.Serializable;
import java.sql.SQLException;

/**
 * What a database says of a failure besides its SQLSTATE and its message. A text that is not known is empty.
 *
 * @param problem the message without the hint and the position
 * @param line of the statement, from 1; 0 if the failure has no position
 * @param offset the column within that line, from 1
 */
public record ErrorFields(
        String problem,
        int line,
        int offset,
        String detail,
        String hint,
        String schema,
        String table,
        String column,
        String constraint)
        implements Serializable {
    /** The fields of any failure. One that no session raised has only its problem. */
    public static ErrorFields of(SQLException failure) {
        return failure instanceof SessionFailure known
                ? known.fields()
                : new ErrorFields(String.valueOf(failure.getMessage()), 0, 0, "", "", "", "", "", "");
    }
}
