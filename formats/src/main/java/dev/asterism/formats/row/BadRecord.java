package dev.asterism.formats.row;

import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;

/** A fault in a piece of a file, which knows neither its file nor how many lines came before it. */
public final class BadRecord extends RuntimeException {
    public static final int NO_FIELD = -1;

    private static final long serialVersionUID = 1L;
    private static final int MAX_SHOWN = 60;

    private final SqlState state;
    private final int line;
    private final int field;
    /** Whether the user must choose, so that the row is never set aside. */
    private boolean doubt;

    /** The line counts from 0 at the start of the piece, and the field from 0 at the start of the record. */
    public BadRecord(SqlState state, int line, int field, String problem) {
        super(problem, null, false, false);
        this.state = state;
        this.line = line;
        this.field = field;
    }

    /** Text from the file, short enough for a message. */
    public static String show(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MAX_SHOWN;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "..." : text;
        return "'"
                + shown.replace("\r", "\\r")
                        .replace("\n", "\\n")
                        .replace("\t", "\\t")
                        .replace('\0', '\uFFFD') + "'";
    }

    /** A record with too many or too few fields. The advice is empty, or begins with its own semicolon. */
    public static BadRecord ofWidth(int line, int found, int expected, String text, String advice) {
        return new BadRecord(
                SqlState.BAD_FILE_FORMAT,
                line,
                found < expected ? found : NO_FIELD,
                "expected %d %s but found %d in %s%s"
                        .formatted(expected, expected == 1 ? "field" : "fields", found, show(text), advice));
    }

    /** A value that its column cannot hold. A failure of another kind, such as a cancel, is thrown again. */
    public static BadRecord ofValue(int line, int field, String value, AsterismException failure, String advice) {
        String problem = failure.getMessage();
        if (failure.state() == SqlState.NOT_NULL_VIOLATION) {
            return new BadRecord(failure.state(), line, field, problem);
        }
        if (!failure.state().code().startsWith("22") && failure.state() != SqlState.FEATURE_NOT_SUPPORTED) {
            throw failure;
        }
        if (!value.isEmpty()
                && !problem.contains(show(value.strip()))
                && !problem.contains(ValueParser.quote(value.strip()))
                && !problem.contains(ValueParser.quote(value))) {
            problem = "cannot load " + show(value) + ": " + problem;
        }
        return new BadRecord(failure.state(), line, field, problem + advice);
    }

    /** A value that could mean two things. */
    public static BadRecord ofDoubt(AmbiguousValue value, int line, int field) {
        BadRecord fault = new BadRecord(value.state(), line, field, value.getMessage());
        fault.doubt = true;
        return fault;
    }

    boolean isDoubt() {
        return doubt;
    }

    /** The error for the user, given the line at which the piece begins. */
    public AsterismException locate(Origin origin, long firstLine) {
        String name = origin.fieldName(field);
        String column = field == NO_FIELD ? "" : name == null ? ", field " + (field + 1) : ", column " + name;
        return new AsterismException(state, "%s%s: %s".formatted(origin.place(firstLine + line), column, getMessage()))
                .aboutColumn(name == null ? "" : name);
    }

    RejectedRow reject(Origin origin, long firstLine, String text) {
        return new RejectedRow(
                origin.file(), firstLine + line, origin.fieldName(field), String.valueOf(getMessage()), text);
    }
}
