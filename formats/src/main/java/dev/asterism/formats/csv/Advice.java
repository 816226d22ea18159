package dev.asterism.formats.csv;

import java.util.Locale;
import java.util.Set;

/** Names the option that would mend a fault. Each piece of advice is empty, or begins with its own semicolon. */
final class Advice {
    /** The delimiters that people use. */
    static final String DELIMITERS = ",;\t|";

    private static final Set<String> NULL_SPELLINGS =
            Set.of("null", "\\n", "na", "n/a", "#n/a", "none", "nil", "nan", "-");

    private Advice() {}

    static String useDelimiter(char delimiter) {
        String spelled = delimiter == '\t' ? "\\t" : String.valueOf(delimiter);
        return "if '%s' separates the fields, use DELIMITER '%s'".formatted(spelled, spelled);
    }

    static String forFieldCount(RecordScanner record, int expected, CsvOptions options) {
        String line = record.firstLine();
        for (int i = 0; i < DELIMITERS.length(); i++) {
            char other = DELIMITERS.charAt(i);
            long count = line.chars().filter(c -> c == other).count();
            boolean fits = count == expected - 1 || count == expected || line.equals("sep=" + other);
            if (other != options.delimiter() && count > 0 && fits) {
                return "; " + useDelimiter(other);
            }
        }
        return record.fieldCount() > expected ? "; a value that holds the delimiter needs quotes" : "";
    }

    static String forValue(String value, boolean mayBeHeader) {
        if (NULL_SPELLINGS.contains(value.toLowerCase(Locale.ROOT))) {
            return "; if that means no value, use NULL '%s'".formatted(value);
        }
        return mayBeHeader && value.chars().noneMatch(Character::isDigit)
                ? "; if the first line names the columns, use HEADER true"
                : "";
    }
}
