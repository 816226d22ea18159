package dev.asterism.formats.row;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How messages name the places in one file.
 *
 * @param unit what is counted: lines, or the rows of a sheet
 * @param fieldNames empty for a field that has none
 */
public record Origin(String file, String unit, List<String> fieldNames) {
    public static Origin ofLines(String file, List<String> fieldNames) {
        return new Origin(file, "line", fieldNames);
    }

    String place(long line) {
        return "%s, %s %d".formatted(file, unit, line);
    }

    @Nullable
    String fieldName(int field) {
        return field < 0 || field >= fieldNames.size() || fieldNames.get(field).isEmpty()
                ? null
                : fieldNames.get(field);
    }
}
