package dev.asterism.formats.xlsx;

import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Asides;
import dev.asterism.formats.header.HeaderDetector;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.header.Sample;
import dev.asterism.formats.header.TableOptions;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the table is in a sheet. Titles, header and footer are found as they are in CSV.
 *
 * @param firstLine the first line, counted from 0, that may be a row
 * @param indent how many empty columns stand to its left
 */
record SheetLayout(
        Workbook book,
        TableOptions options,
        @Nullable Line header,
        Asides asides,
        int firstLine,
        int indent,
        int width) {
    private static final int MAX_SAMPLE_CELLS = 1 << 17;

    /** The target, if any, helps to tell the header. */
    static SheetLayout detect(Workbook book, TableOptions options, @Nullable LoadTarget target, WorkContext context) {
        int skipped = Objects.requireNonNullElse(options.skip(), 0);
        List<SheetRow> start = new ArrayList<>();
        int widest = 0;
        try (Workbook.Rows rows = book.new Rows(context)) {
            for (SheetRow row = rows.next();
                    row != null && start.size() < Sample.MAX_ROWS && start.size() * widest < MAX_SAMPLE_CELLS;
                    row = rows.next()) {
                if (row.line() >= skipped) {
                    start.add(row);
                    widest = Math.max(widest, row.cells().size());
                }
            }
        }
        try {
            Line found = new HeaderDetector(sample(start, options), options, target).detect();
            List<SheetRow> table = start.stream()
                    .filter(row -> found == null || row.line() >= found.line())
                    .toList();
            Sample sample = sample(table, options);
            Line header = found == null ? null : sample.rows().get(0);
            return new SheetLayout(
                    book,
                    options,
                    header,
                    new Asides(sample, header, sample.width(), options),
                    header == null ? (table.isEmpty() ? skipped : table.get(0).line()) : header.nextLine(),
                    indent(table),
                    sample.width());
        } catch (BadRecord fault) {
            throw fault.locate(book.origin(List.of()), 1);
        }
    }

    private static int indent(List<SheetRow> rows) {
        return rows.stream().mapToInt(SheetRow::indent).min().orElse(0);
    }

    private static Sample sample(List<SheetRow> rows, TableOptions options) {
        int indent = indent(rows);
        int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0) - indent;
        return Sample.of(lines(rows, indent, width), options);
    }

    /** With a blank line wherever rows are missing between them. */
    static List<Line> lines(Collection<SheetRow> rows, int indent, int width) {
        List<Line> lines = new ArrayList<>();
        for (SheetRow row : rows) {
            if (!lines.isEmpty() && lines.get(lines.size() - 1).nextLine() < row.line()) {
                lines.add(new SheetRow(row.line() - 1, List.of()).asLine(indent, width));
            }
            lines.add(row.asLine(indent, width));
        }
        return lines;
    }

    /** Those of the header, or empty ones. */
    List<String> names() {
        return header == null ? Collections.nCopies(width, "") : header.cells();
    }

    String describe() {
        return book.describe() + ", " + (header == null ? "no header" : "header in row " + header.nextLine());
    }
}
