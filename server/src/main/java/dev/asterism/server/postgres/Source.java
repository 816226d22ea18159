package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.ErrorFields;
import java.sql.SQLException;

/** The text that a client sent, and where in it the statement at hand begins. */
record Source(String text, int start) {
    static final Source NONE = new Source("", 0);

    /** Where in the text a failure of the statement lies, in characters from 1; 0 if it has no place. */
    int positionOf(SQLException failure) {
        ErrorFields fields = ErrorFields.of(failure);
        if (fields.line() == 0 || text.isEmpty()) {
            return 0;
        }
        int at = start;
        for (int line = 1; line < fields.line() && at < text.length(); at++) {
            char next = text.charAt(at);
            line += next == '\n' || (next == '\r' && !text.startsWith("\n", at + 1)) ? 1 : 0;
        }
        return text.codePointCount(0, Math.min(text.length(), at + fields.offset() - 1)) + 1;
    }
}
