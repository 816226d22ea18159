package dev.asterism.formats.csv;

import dev.asterism.formats.file.RejectedRow;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault in a chunk, which knows neither its file nor how many lines came before it. */
final class BadRecord extends RuntimeException {
    static final int NO_FIELD = -1;

    private static final long serialVersionUID = 1L;
    private static final int MAX_SHOWN = 60;

    private final SqlState state;
    private final int line;
    private final int field;

    /** The line counts from 0 at the start of the chunk, and the field from 0 at the start of the record. */
    BadRecord(SqlState state, int line, int field, String problem) {
        super(problem, null, false, false);
        this.state = state;
        this.line = line;
        this.field = field;
    }

    /** Text from the file, short enough for a message. */
    static String show(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MAX_SHOWN;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "..." : text;
        return "'" + shown.replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t") + "'";
    }

    AsterismException locate(String fileName, long chunkLine, List<String> fieldNames) {
        String name = fieldName(fieldNames);
        String column = field == NO_FIELD ? "" : name == null ? ", field " + (field + 1) : ", column " + name;
        return new AsterismException(
                        state, "%s, line %d%s: %s".formatted(fileName, chunkLine + line, column, getMessage()))
                .aboutColumn(name == null ? "" : name);
    }

    RejectedRow reject(String fileName, long chunkLine, List<String> fieldNames, String text) {
        return new RejectedRow(fileName, chunkLine + line, fieldName(fieldNames), String.valueOf(getMessage()), text);
    }

    private @Nullable String fieldName(List<String> fieldNames) {
        return field == NO_FIELD
                        || field >= fieldNames.size()
                        || fieldNames.get(field).isEmpty()
                ? null
                : fieldNames.get(field);
    }
}
