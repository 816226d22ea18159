package dev.asterism.formats.header;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.Arrays;
import java.util.List;

/** What the option {@code HEADER} says about the first line of a table. */
public enum Header {
    UNKNOWN,
    ABSENT,
    PRESENT,
    /** It names exactly the columns, in their order. */
    MATCH;

    public static Header of(FileOptions options) {
        if (options.text("HEADER").filter("match"::equalsIgnoreCase).isPresent()) {
            return MATCH;
        }
        return options.flag("HEADER").map(present -> present ? PRESENT : ABSENT).orElse(UNKNOWN);
    }

    public boolean isPresent() {
        return this == PRESENT || this == MATCH;
    }

    /** The column of each of a header's names, or {@link ColumnMatch#NO_COLUMN}. A fault is on line 0. */
    public List<Integer> columnsOf(List<String> names, List<String> columns, boolean listed) {
        List<Integer> columnOfField;
        try {
            columnOfField = Arrays.stream(new ColumnMatch(names, columns).columnOfField(listed || this == MATCH))
                    .boxed()
                    .toList();
        } catch (AsterismException mismatch) {
            throw misfit(mismatch.getMessage()
                    + (this == MATCH ? "" : "; HEADER false with SKIP loads the fields in their order"));
        }
        for (int field = 0; this == MATCH && field < names.size(); field++) {
            if (columnOfField.get(field) != field) {
                throw misfit("field %d is %s, where HEADER MATCH needs %s"
                        .formatted(
                                field + 1,
                                ValueParser.quote(names.get(field)),
                                field < columns.size() ? columns.get(field) : "no more"));
            }
        }
        return columnOfField;
    }

    public static BadRecord misfit(String problem) {
        return new BadRecord(SqlState.BAD_FILE_FORMAT, 0, BadRecord.NO_FIELD, "the header does not fit: " + problem);
    }
}
