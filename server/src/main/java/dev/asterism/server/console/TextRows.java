package dev.asterism.server.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.result.FrameResultSet;
import dev.asterism.jdbc.result.ResultOwner;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Writes a result's first rows into a reply. Every value travels as text, so that the browser rounds none. */
final class TextRows {
    /** For the values of one reply together. */
    static final int MAX_CHARACTERS = 4 << 20;

    /** What a value costs beside its characters. */
    private static final int VALUE_OVERHEAD = 16;

    private static final int LONGEST_VALUE = 10_000;

    private static final ResultOwner NO_STATEMENT = new ResultOwner() {
        @Override
        public @Nullable Statement statement() {
            return null;
        }

        @Override
        public boolean isClosed() {
            return false;
        }
    };

    private TextRows() {}

    /** Stops at so many rows, or once it has used so many characters. Returns how many it used. */
    static long write(Result result, int maxRows, long characters, ObjectNode target) throws SQLException {
        ArrayNode columns = target.putArray("columns");
        for (ResultColumn column : result.columns()) {
            columns.addObject()
                    .put("name", column.label())
                    .put("type", TypeFacts.name(column.type()))
                    .put("numeric", TypeFacts.isNumber(column.type().kind()));
        }
        // The page cannot draw a plan of which it has only the start.
        int longest = result.kind().isReport() ? MAX_CHARACTERS : LONGEST_VALUE;
        ArrayNode written = target.putArray("rows");
        long used = 0;
        try (ResultSet rows = new FrameResultSet(NO_STATEMENT, result, false)) {
            boolean more = rows.next();
            for (; more && written.size() < maxRows && used < characters; more = rows.next()) {
                ArrayNode row = written.addArray();
                for (int column = 1; column <= columns.size(); column++) {
                    String value = rows.getString(column);
                    if (value != null && value.length() > longest) {
                        value = start(value, longest) + "… (cut short)";
                        target.put("shortened", true);
                    }
                    used += VALUE_OVERHEAD + (value == null ? 0 : value.length());
                    row.add(value);
                }
            }
            target.put("more", more);
        }
        return used;
    }

    private static String start(String value, int length) {
        return value.substring(0, Character.isHighSurrogate(value.charAt(length - 1)) ? length - 1 : length);
    }
}
