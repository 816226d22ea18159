package dev.asterism.formats.xlsx;

import dev.asterism.formats.header.Line;
import dev.asterism.formats.spelling.Spellings;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A row of a sheet.
 *
 * @param line counted from 0
 * @param cells from column A to the last that has a value
 */
record SheetRow(int line, List<CellValue> cells) {
    static SheetRow of(int line, List<CellValue> cells) {
        boolean blank = cells.stream().allMatch(cell -> cell.text().isBlank());
        return new SheetRow(line, blank ? List.of() : cells.subList(0, lastFilled(cells) + 1));
    }

    private static int lastFilled(List<CellValue> cells) {
        int last = cells.size() - 1;
        while (cells.get(last).kind() == CellValue.Kind.EMPTY) {
            last--;
        }
        return last;
    }

    CellValue cell(int column) {
        return column < cells.size() ? cells.get(column) : CellValue.EMPTY;
    }

    /** How many empty cells it begins with. */
    int indent() {
        return (int) cells.stream()
                .takeWhile(cell -> cell.kind() == CellValue.Kind.EMPTY)
                .count();
    }

    /** So many cells from a column on. */
    Line asLine(int from, int width) {
        List<String> texts = IntStream.range(from, from + width)
                .mapToObj(column -> Spellings.trim(cell(column).text()))
                .toList();
        return new Line(line, line + 1, String.join(",", texts), texts, 0, false, cells.isEmpty(), false);
    }

    /** The values as a line of CSV. */
    String text() {
        return cells.stream()
                .map(CellValue::text)
                .map(text -> text.matches("[^,\"\r\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(","));
    }
}
