package dev.asterism.formats.spelling;

import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;

/** A value that could mean two things. It is not a bad value, so it is never set aside: the user must choose. */
public final class AmbiguousValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final SqlState state;

    private AmbiguousValue(SqlState state, String message) {
        super(message);
        this.state = state;
    }

    static AmbiguousValue number(String text) {
        return new AmbiguousValue(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "'%s' may have a decimal mark or a thousands separator, and the other numbers do not tell; use DECIMAL_SEPARATOR '.' or ','"
                        .formatted(text));
    }

    static AmbiguousValue date(String text, boolean shortYear) {
        return new AmbiguousValue(
                SqlState.INVALID_DATETIME_FORMAT,
                "the dates, such as '%s', do not settle whether the day or the month is first; use DATE_ORDER %s"
                        .formatted(text, shortYear ? "'DMY', 'MDY' or 'YMD'" : "'DMY' or 'MDY'"));
    }

    /** A number where a date or a timestamp belongs. */
    public static AmbiguousValue epoch(String number) {
        return new AmbiguousValue(
                SqlState.INVALID_DATETIME_FORMAT,
                "%s is a number; if it counts from 1970, use EPOCH_UNIT 's', 'ms' (as pandas writes), 'us' or 'ns'"
                        .formatted(ValueParser.quote(number)));
    }

    public SqlState state() {
        return state;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
