package dev.asterism.formats.xlsx;

import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Footer;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.row.SkippedLines;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps through the rows of a sheet's table, past repeated headers and the footer. */
final class TableRows implements AutoCloseable {
    private static final int MAX_CHARACTERS_AHEAD = 1 << 22;

    private final SheetLayout layout;
    private final Workbook.Rows source;
    /** Rows are read ahead, since only the end of the sheet shows which are its footer. */
    private final Deque<SheetRow> ahead = new ArrayDeque<>();

    private final SkippedLines skipped = new SkippedLines();
    private long charactersAhead;
    private boolean ended;
    private int nextLine;

    TableRows(SheetLayout layout, WorkContext context) {
        this.layout = layout;
        this.source = layout.book().new Rows(context);
        this.nextLine = layout.firstLine();
    }

    /** About the memory that a row takes. */
    static long size(SheetRow row) {
        return row.cells().stream()
                .mapToLong(cell -> Long.BYTES + cell.text().length())
                .sum();
    }

    /** Null at the end. In a table of one column, an empty row between others is a NULL. */
    @Nullable
    SheetRow next() {
        while (true) {
            readAhead();
            SheetRow row = ahead.peek();
            if (row == null) {
                return null;
            }
            if (row.line() > nextLine
                    && (layout.width() == 1 || layout.options().keepsBlankRows())) {
                return new SheetRow(nextLine++, List.of());
            }
            charactersAhead -= size(ahead.remove());
            nextLine = row.line() + 1;
            String reason = layout.asides().reasonToSkip(row.asLine(layout.indent(), layout.width()));
            if (reason == null) {
                return row;
            }
            skipped.add(reason);
        }
    }

    private void readAhead() {
        while (!ended && ahead.size() <= Footer.MAX_LINES && charactersAhead < MAX_CHARACTERS_AHEAD) {
            SheetRow row = source.next();
            if (row == null) {
                ended = true;
                dropFooter();
            } else if (row.line() >= layout.firstLine()) {
                ahead.add(row);
                charactersAhead += size(row);
            }
        }
    }

    private void dropFooter() {
        List<Line> last = SheetLayout.lines(ahead, layout.indent(), layout.width());
        int start = layout.asides().footer().start(last);
        while (start < last.size()
                && !ahead.isEmpty()
                && ahead.getLast().line() >= last.get(start).line()) {
            ahead.removeLast();
            skipped.add(Footer.SKIPPED);
        }
    }

    SkippedLines skipped() {
        return skipped;
    }

    @Override
    public void close() {
        source.close();
    }
}
