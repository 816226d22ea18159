package dev.asterism.formats.spelling;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Words with a meaning of their own in a data file. */
public final class Spellings {
    /** What databases write for NULL in columns of every type, text included. */
    private static final Set<String> NULL_MARKERS = Set.of("NULL", "null", "\\N");

    private static final Set<String> NO_VALUE =
            Set.of("null", "(null)", "\\n", "na", "n/a", "#n/a", "<na>", "nil", "nat");
    private static final Pattern SECONDS_COMMA = Pattern.compile("(?<=:\\d\\d:\\d\\d),(?=\\d)");
    private static final int LONGEST_NO_VALUE = 6;

    private Spellings() {}

    /** Tells whether a text means NULL where a number, a date or a truth value belongs. */
    public static boolean meansNoValue(String text) {
        return text.length() <= LONGEST_NO_VALUE
                && (NO_VALUE.contains(text.toLowerCase(Locale.ROOT)) || text.equals("None"));
    }

    /** Tells whether the empty string is a value of a type. For other types an empty field can mean nothing but NULL. */
    public static boolean hasEmptyValue(DataType type) {
        return type.kind().isText() || type.kind() == TypeKind.VARBINARY;
    }

    /** A quick test that every {@link #isNullMarker null marker} passes, and little else. */
    public static boolean mayBeNullMarker(byte[] utf8, int from, int to) {
        return to > from && ((utf8[from] | ' ') == 'n' || utf8[from] == '\\') && (to - from == 4 || to - from == 2);
    }

    public static boolean isNullMarker(String text) {
        return NULL_MARKERS.contains(text);
    }

    /** The text without the white space around it, no-break spaces included. */
    public static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** Many programs put a no-break space before AM and PM, or a comma before the fraction of a second. */
    static String asPlainTime(String text) {
        String spaced = text.replace('\u202F', ' ').replace('\u00A0', ' ');
        return text.indexOf(',') < 0 ? spaced : SECONDS_COMMA.matcher(spaced).replaceFirst(".");
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
