package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.Chunk;
import dev.asterism.formats.header.Asides;
import dev.asterism.formats.header.Footer;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.header.TableOptions;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.SkippedLines;
import dev.asterism.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps through the rows of a chunk, past blank lines, {@link Asides} and the {@link Footer}. */
final class ChunkRows {
    private final FileLayout layout;
    private final TableOptions options;
    private final Chunk chunk;
    private final RecordScanner record;
    private final int width;
    /** How many fields there are before those that must be empty. */
    private final int usedWidth;

    private final byte[][] beginnings;
    private final boolean[] mayBeginAside = new boolean[1 << Byte.SIZE];
    private final int[] formulaFields;
    private final SkippedLines skipped = new SkippedLines();
    private @Nullable BadRecord fault;

    ChunkRows(RecordShape shape, Chunk chunk) {
        this.layout = shape.layout();
        this.options = layout.options().table();
        this.chunk = chunk;
        this.width = shape.width();
        this.usedWidth = width - Collections.frequency(shape.columnOfField(), RecordShape.EMPTY);
        this.beginnings = layout.asides().beginnings().stream()
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        Arrays.stream(beginnings).forEach(bytes -> mayBeginAside[Byte.toUnsignedInt(bytes[0])] = true);
        this.formulaFields =
                layout.formulaFields().stream().mapToInt(Integer::intValue).toArray();
        this.record = scanner(chunk.isLast() ? endOfTable() : chunk.length());
    }

    private RecordScanner scanner(int end) {
        return new RecordScanner(chunk, end, layout.dialect(), layout.text());
    }

    private int endOfTable() {
        int records = 0;
        for (RecordScanner all = scanner(chunk.length()); all.next(); ) {
            records++;
        }
        List<Line> last = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        for (RecordScanner all = scanner(chunk.length()); all.next(); ) {
            if (--records < 2 * Footer.MAX_LINES) {
                last.add(all.line());
                starts.add(all.recordStart());
            }
        }
        int start = layout.asides().footer().start(last);
        last.stream().skip(start).filter(line -> !line.blank()).forEach(line -> skipped.add(Footer.SKIPPED));
        return start < last.size() ? starts.get(start) : chunk.length();
    }

    /** The row at hand. With {@code NULL_PADDING} it may lack fields. */
    RecordScanner record() {
        return record;
    }

    /** What is wrong with the row, before its values are looked at. */
    @Nullable
    BadRecord fault() {
        return fault;
    }

    boolean isFirstChunk() {
        return chunk.isFirst();
    }

    SkippedLines skipped() {
        return skipped;
    }

    boolean next() {
        while (record.next()) {
            if (isRow()) {
                fault = findFault();
                tidyFields();
                return true;
            }
        }
        return false;
    }

    /** In a file of one column, a blank line is a row with no value. */
    private boolean isRow() {
        if (record.isBlank() && width > 1 && !(options.keepsBlankRows() && record.fieldCount() > 1)) {
            if (record.fieldCount() > 1) {
                skipped.add(Asides.BLANK);
            }
            return false;
        }
        if (!mayBeginAside[Byte.toUnsignedInt(record.data()[record.recordStart()])] || record.hasOpenQuote()) {
            return true;
        }
        for (byte[] beginning : beginnings) {
            String reason = record.startsWith(beginning) ? layout.asides().reasonToSkip(record.line()) : null;
            if (reason != null) {
                skipped.add(reason);
                return false;
            }
        }
        return true;
    }

    private @Nullable BadRecord findFault() {
        if (record.problem() != null) {
            return record.problem();
        }
        int found = record.fieldCount();
        if (found > width || (found < width && !options.padsRows())) {
            String text = record.firstLine();
            return BadRecord.ofWidth(
                    record.linesBefore(),
                    found,
                    width,
                    text,
                    Advice.forFieldCount(text, found, width, layout.dialect()));
        }
        for (int field = found - 1; field >= usedWidth; field--) {
            if (record.start(field) < record.end(field) && !record.isBlank(field)) {
                return record.fault(
                        SqlState.BAD_FILE_FORMAT,
                        field,
                        "no column is left for %s; a value that holds the delimiter needs quotes"
                                .formatted(BadRecord.show(record.text(field))));
            }
        }
        return null;
    }

    private void tidyFields() {
        if (layout.spacing() != Spacing.NONE) {
            record.dropSpaces(layout.spacing());
        }
        for (int field : formulaFields) {
            record.unwrapQuotedFormula(field);
        }
    }
}
