package dev.asterism.formats.csv;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How to read a date such as {@code 01/02/2024}. SQL text takes the month first; a file is never assumed to. */
public enum DateOrder {
    UNKNOWN,
    DMY,
    MDY;

    private static final Pattern YEAR_LAST =
            Pattern.compile("\\s*(\\d{1,2})([-/. ]+)(\\d{1,2})([-/. ]+\\d.*)", Pattern.DOTALL);

    /** Tells, cheaply, that a value begins with a year of four digits. */
    static boolean startsWithYear(byte[] data, int from, int to) {
        return to - from >= 4 && Words.digits(data, from, 4) >= 0;
    }

    /** The value as SQL text would have it. */
    String monthFirst(String value) {
        Matcher date = YEAR_LAST.matcher(value);
        if (!date.matches()) {
            return value;
        }
        return switch (this) {
            case MDY -> value;
            case DMY -> date.group(3) + date.group(2) + date.group(1) + date.group(4);
            case UNKNOWN ->
                throw new AsterismException(
                        SqlState.INVALID_DATETIME_FORMAT,
                        "%s does not begin with a year; say whether the day or the month is first, with DATE_ORDER 'DMY' or 'MDY'"
                                .formatted(BadRecord.show(value)));
        };
    }
}
