package dev.asterism.formats.csv;

import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Spellings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The first records of a file, as one dialect divides them.
 *
 * @param width how many fields most of the records have
 */
record Sample(Dialect dialect, List<Row> rows, int width) {
    private static final int MAX_ROWS = 300;

    /**
     * One record. Lines count from 0 at the start of the sample.
     *
     * @param cells the values, without spaces around them
     * @param quotedCells how many had quotes
     * @param spaced whether a space follows every delimiter
     */
    record Row(
            int line,
            int nextLine,
            String text,
            List<String> cells,
            int quotedCells,
            boolean spaced,
            boolean blank,
            boolean malformed) {
        int width() {
            return cells.size();
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        /** The width without the empty cells at the end. */
        int usedWidth() {
            int used = cells.size();
            while (used > 0 && cells.get(used - 1).isEmpty()) {
                used--;
            }
            return used;
        }

        String cell(int field) {
            return field < cells.size() ? cells.get(field) : "";
        }
    }

    /** Unless the head is the whole file, it may end inside quotes, which is no fault of the dialect. */
    static Sample of(Chunk head, boolean wholeFile, Dialect dialect) {
        RecordScanner record = new RecordScanner(head, dialect, StandardCharsets.UTF_8);
        List<Row> rows = new ArrayList<>();
        try {
            while (rows.size() < MAX_ROWS && record.next()) {
                if (!wholeFile && record.hasOpenQuote() && !rows.isEmpty()) {
                    break;
                }
                if (!record.isBlank()
                        || rows.size() < 2
                        || !rows.get(rows.size() - 1).blank()) {
                    rows.add(row(record, head));
                }
            }
        } catch (BadRecord overLimit) {
            // The load reports it, if this dialect is chosen.
            return new Sample(dialect, rows, usualWidth(rows));
        }
        return new Sample(dialect, rows, usualWidth(rows));
    }

    private static Row row(RecordScanner record, Chunk head) {
        int fields = record.fieldCount();
        return new Row(
                record.linesBefore(),
                record.linesRead(),
                record.firstLine(),
                IntStream.range(0, fields)
                        .mapToObj(field -> Spellings.trim(record.text(field)))
                        .toList(),
                (int) IntStream.range(0, fields).filter(record::isQuoted).count(),
                fields > 1 && IntStream.range(1, fields).allMatch(record::startsWithSpace),
                record.isBlank(),
                record.problem() != null && head.isValidUtf8());
    }

    /** Of widths that are as common, the greater, since titles are narrow. */
    private static int usualWidth(List<Row> rows) {
        Map<Integer, Long> counts = rows.stream()
                .filter(row -> !row.blank())
                .collect(Collectors.groupingBy(Row::width, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** The rows that are not blank. */
    List<Row> filledRows() {
        return rows.stream().filter(row -> !row.blank()).toList();
    }

    /** How many rows are well formed and of the usual width, as a share of those that are not blank. */
    double regularity() {
        List<Row> filled = filledRows();
        return filled.stream()
                        .filter(row -> !row.malformed() && row.width() == width)
                        .count()
                / (double) Math.max(1, filled.size());
    }

    boolean isWellFormed() {
        return rows.stream().noneMatch(Row::malformed);
    }

    /** The profile of a field in the rows after one. */
    ColumnProfile below(Row row, int field) {
        return ColumnProfile.of(rows.stream()
                .filter(later -> later.line() > row.line())
                .map(later -> later.cell(field))
                .toList());
    }

    /** Tells whether a cell is a value of its column. A word such as {@code yes} or {@code t} over other values is a name. */
    boolean isValue(Row row, int field) {
        ColumnProfile own = ColumnProfile.of(List.of(row.cell(field)));
        if (!own.hasTruths()) {
            return own.isMostlyTyped();
        }
        ColumnProfile below = below(row, field);
        return below.hasTruths() || !below.hasValues();
    }

    /** Tells whether a cell is a number, a date, a time or a truth value. */
    static boolean isTyped(String cell) {
        return ColumnProfile.of(List.of(cell)).isMostlyTyped();
    }

    /** Tells whether a cell could only be text or a name. */
    static boolean isLabel(String cell) {
        return !cell.isEmpty() && !isTyped(cell) && !Spellings.meansNoValue(cell);
    }
}
