package dev.asterism.formats.header;

import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The first lines of a file, without its comments.
 *
 * @param width how many fields most of the table's lines have
 */
public record Sample(List<Line> rows, int width) {
    public static final int MAX_ROWS = 300;

    public static Sample of(List<Line> lines, TableOptions options) {
        String mark = options.comment();
        Predicate<Line> comment = line -> mark == null
                ? line.startsComment()
                : !mark.isEmpty() && line.text().startsWith(mark);
        int width = usualWidth(lines.stream().filter(comment.negate()).toList());
        List<Line> rows = lines.stream()
                .filter(line -> !comment.test(line) || (mark == null && (line.width() == width || width == 0)))
                .toList();
        return new Sample(rows, width == 0 ? usualWidth(rows) : width);
    }

    /** Of widths that are as common, the greater, since titles are narrow. Rules and prose below a blank line do not count. */
    private static int usualWidth(List<Line> lines) {
        Map<Integer, Integer> counts = new HashMap<>();
        boolean belowBlank = false;
        for (Line line : lines) {
            if (line.blank()) {
                belowBlank = !counts.isEmpty();
            } else if (counts.isEmpty() || !(line.isRule() || (belowBlank && line.isProse()))) {
                counts.merge(line.width(), 1, Integer::sum);
                belowBlank = false;
            }
        }
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** The part from a line on. */
    public Sample from(Line first) {
        List<Line> rest = rows.subList(rows.indexOf(first), rows.size());
        return new Sample(rest, usualWidth(rest));
    }

    /** The rows that are not blank. */
    public List<Line> filledRows() {
        return rows.stream().filter(row -> !row.blank()).toList();
    }

    /** How many rows are well formed and of the usual width, as a share of those that are not blank. */
    public double regularity() {
        List<Line> filled = filledRows();
        return filled.stream()
                        .filter(row -> !row.malformed() && row.width() == width)
                        .count()
                / (double) Math.max(1, filled.size());
    }

    public boolean isWellFormed() {
        return rows.stream().noneMatch(Line::malformed);
    }

    /** The profile of a field in the rows after one, without rules, notes and that row again. */
    ColumnProfile below(Line row, int field) {
        return ColumnProfile.of(rows.stream()
                .filter(later -> later.line() > row.line()
                        && !later.isRule()
                        && !later.cells().equals(row.cells()))
                .filter(later -> row.filled() == 1 || later.usedWidth() > 1 || !later.isProse())
                .map(later -> later.cell(field))
                .toList());
    }

    /** Tells whether a cell is a value of its column. A word such as {@code yes} or {@code t} over other values is a name. */
    boolean isValue(Line row, int field) {
        ColumnProfile own = ColumnProfile.of(List.of(row.cell(field)));
        if (!own.hasTruths()) {
            return own.isMostlyTyped();
        }
        ColumnProfile below = below(row, field);
        return below.hasTruths() || !below.hasValues();
    }

    /** The same, but such a word over nothing does not count. */
    boolean isShownValue(Line row, int field) {
        return isValue(row, field)
                && (!ColumnProfile.of(List.of(row.cell(field))).hasTruths()
                        || below(row, field).hasValues());
    }

    boolean followsBlank(Line row) {
        int place = rows.indexOf(row);
        return place > 0 && rows.get(place - 1).filled() == 0;
    }

    /** Tells whether a cell is a number, a date, a time or a truth value. */
    public static boolean isTyped(String cell) {
        return ColumnProfile.of(List.of(cell)).isMostlyTyped();
    }

    /** Tells whether a cell could only be text or a name. */
    public static boolean isLabel(String cell) {
        return !cell.isEmpty() && !isTyped(cell) && !Spellings.meansNoValue(cell);
    }
}
