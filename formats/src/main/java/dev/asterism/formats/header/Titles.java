package dev.asterism.formats.header;

import dev.asterism.formats.row.BadRecord;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds a header that has titles or a summary above it. No line that looks like data is taken for a title. */
final class Titles {
    private final Sample sample;
    private final List<Line> rows;
    /** How many fields have a value in some row of the usual width. */
    private final int usedFields;

    Titles(Sample sample, List<Line> rows) {
        this.sample = sample;
        this.rows = rows;
        this.usedFields = (int) IntStream.range(0, sample.width())
                .filter(field -> sample.rows().stream()
                        .anyMatch(row -> row.width() == sample.width()
                                && !row.cell(field).isEmpty()))
                .count();
    }

    /**
     * The first line of the table.
     *
     * @param isSureHeader tells whether the values below a line show that it is a header
     * @param trustsLabels whether a line of words under a title is the header even so, as in a table of text
     */
    Line firstOfTable(Predicate<Line> isSureHeader, boolean trustsLabels) {
        Line first = rows.get(0);
        for (Line row : rows.subList(Math.min(1, rows.size()), rows.size())) {
            List<Line> above = titlesAbove(row);
            if (row.isRule() || row.cells().equals(first.cells()) || isComment(row) || !standsApart(row, above)) {
                continue;
            }
            if (isSureHeader.test(row)) {
                if (above.stream().anyMatch(line -> looksLikeData(line, row, above))) {
                    throw secondHeader(row);
                }
                first = row;
            } else if (trustsLabels && headsText(row, above)) {
                first = row;
            }
        }
        return first;
    }

    /** Fails if values stand above a header that has the names of a table's columns. */
    void refuseDataAbove(Line header) {
        for (Line line : titlesAbove(header)) {
            if ((line.filled() >= header.filled() && line.hasTypedCell()) || hasValueOfColumn(line, header)) {
                throw secondHeader(header);
            }
        }
    }

    private List<Line> titlesAbove(Line row) {
        return rows.subList(0, rows.indexOf(row)).stream()
                .filter(line -> !isComment(line) && !line.isRule())
                .toList();
    }

    private static boolean isComment(Line line) {
        return line.startsComment() || (line.spaced() && line.text().startsWith("#"));
    }

    /** Tells whether a line fills more cells than those above it, or as many after a blank line. */
    private boolean standsApart(Line row, List<Line> above) {
        if (2 * row.filled() <= usedFields
                || (row.filled() == 1 && above.stream().anyMatch(Line::hasTypedCell))) {
            return false;
        }
        return sample.followsBlank(row)
                ? row.filled() >= widest(above)
                : row.filled() > widest(above)
                        && above.stream()
                                .noneMatch(line -> line.width() == row.width()
                                        && 2 * line.filled() > row.filled()
                                        && line.filled() > 1);
    }

    /** Titles and the lines of a summary are narrower than the table, begin with words, and form no table of their own. */
    private boolean looksLikeData(Line line, Line header, List<Line> above) {
        return line.filled() >= header.filled()
                || (line.filled() > 1 && Sample.isTyped(line.cell(0)))
                || (line.filled() > 2
                        && line.hasTypedCell()
                        && above.stream()
                                .anyMatch(other -> other.nextLine() == line.line() && other.filled() >= line.filled()))
                || hasValueOfColumn(line, header);
    }

    private boolean hasValueOfColumn(Line line, Line header) {
        return !sample.followsBlank(header)
                && line.width() == header.width()
                && IntStream.range(0, line.width())
                        .anyMatch(field -> Sample.isTyped(line.cell(field))
                                && sample.below(header, field).isMostlyTyped());
    }

    /** Tells whether a line of words is the header of a table of text. Only lines of one cell may stand above that. */
    private boolean headsText(Line row, List<Line> above) {
        Line previous = rows.get(rows.indexOf(row) - 1);
        boolean afterBlank = sample.followsBlank(row);
        if (row.hasTypedCell()
                || row.filled() <= widest(above)
                || row.filled() < usedFields - 1
                || row.width() < sample.width() - 1) {
            return false;
        }
        if (!afterBlank && (widest(above) > 1 || !Sample.isLabel(rows.get(0).cell(0)))) {
            return false;
        }
        boolean couldBeRow = !afterBlank
                && previous.width() == row.width()
                && !previous.spaced()
                && 2 * previous.filled() >= row.filled();
        if (widest(above) > 1 || couldBeRow) {
            throw secondHeader(row);
        }
        return true;
    }

    private static int widest(List<Line> lines) {
        return lines.stream().mapToInt(Line::filled).max().orElse(0);
    }

    private static BadRecord secondHeader(Line row) {
        return row.doubt(
                "looks like a header, but the lines above it look like data; use SKIP %d if it is, or SKIP 0 if not"
                        .formatted(row.line()));
    }
}
