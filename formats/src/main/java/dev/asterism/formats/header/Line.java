package dev.asterism.formats.header;

import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A record of a CSV file or a row of a sheet, as text.
 *
 * @param line counted from 0 at the start of a sample or a chunk
 * @param text its beginning, as the file has it
 * @param cells the values, without spaces around them
 * @param quotedCells how many had quotes
 * @param spaced whether a space follows every delimiter
 */
public record Line(
        int line,
        int nextLine,
        String text,
        List<String> cells,
        int quotedCells,
        boolean spaced,
        boolean blank,
        boolean malformed) {
    private static final Pattern COMMENT = Pattern.compile("#($|[#\\s,;|])");
    private static final Pattern RULE = Pattern.compile("[-=+:\\s]*");
    private static final Pattern SENTENCE = Pattern.compile("\\S\\s+\\S+\\s+\\S|:\\s|\\s.*[.!]$");

    public int width() {
        return cells.size();
    }

    public int filled() {
        return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** The width without the empty cells at the end. */
    public int usedWidth() {
        int used = cells.size();
        while (used > 0 && cells.get(used - 1).isEmpty()) {
            used--;
        }
        return used;
    }

    public String cell(int field) {
        return field < cells.size() ? cells.get(field) : "";
    }

    /** Whether a cell is a number, a date, a time or a truth value. */
    public boolean hasTypedCell() {
        return cells.stream().anyMatch(Sample::isTyped);
    }

    /** Whether it begins as a comment does. A cell of a lone {@code #} before others is a name. */
    boolean startsComment() {
        return COMMENT.matcher(text).lookingAt() && !(cell(0).equals("#") && filled() > 1);
    }

    /** Whether it is dashes, such as programs draw under a header. */
    public boolean isRule() {
        return quotedCells == 0
                && (text.contains("--") || text.contains("=="))
                && cells.stream().allMatch(RULE.asMatchPredicate());
    }

    /** Whether it is words in the first cell, which only the commas of a sentence may have divided. */
    boolean isProse() {
        return !malformed
                && (usedWidth() == 1 || (spaced && quotedCells == 0))
                && Sample.isLabel(cell(0))
                && SENTENCE.matcher(String.join(", ", cells.subList(0, usedWidth())))
                        .find();
    }

    /** The fault of a line that could mean two things, which is never set aside. */
    BadRecord doubt(String problem) {
        return new BadRecord(SqlState.BAD_FILE_FORMAT, line, BadRecord.NO_FIELD, BadRecord.show(text) + " " + problem);
    }
}
