package dev.asterism.formats.postgres;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.ParsedRows;
import dev.asterism.formats.spelling.ValueReader;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueParser;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Turns one chunk into batches, on any one thread. */
final class TextParser {
    private final TextScanner record;
    private final List<FileColumn> columns;
    private final int[] fields;
    private final ValueParser[] parsers;
    private final byte[] nullText;
    private final ParsedRows rows;

    /** Each column of the batches comes from one of the fields. */
    TextParser(
            TextScanner record,
            List<FileColumn> columns,
            int[] fields,
            TextOptions options,
            WorkContext context,
            boolean setsAside) {
        this.record = record;
        this.columns = columns;
        this.fields = fields;
        this.parsers = columns.stream()
                .map(column -> ValueParser.of(column.type(), context.timeZone()))
                .toArray(ValueParser[]::new);
        this.nullText = options.nullText().getBytes(StandardCharsets.UTF_8);
        this.rows = new ParsedRows(columns, context.batchRows(), setsAside);
    }

    ParsedRows parse(int width) {
        while (record.next()) {
            BadRecord fault =
                    record.problem() == null && record.fieldCount() != width ? wrongWidth(width) : record.problem();
            if (fault == null) {
                appendRow();
            } else {
                rows.reject(fault, record.recordText());
            }
        }
        return rows.finish();
    }

    private BadRecord wrongWidth(int width) {
        return BadRecord.ofWidth(record.linesBefore(), record.fieldCount(), width, record.recordText(), "");
    }

    private void appendRow() {
        if (rows.needsBatch()) {
            rows.startBatch(record.recordsLikeThis());
        }
        int column = 0;
        try {
            for (; column < fields.length; column++) {
                if (record.isWritten(fields[column], nullText)) {
                    ValueReader.appendNull(columns.get(column), rows.builder(column));
                } else {
                    int length = record.decode(fields[column]);
                    parsers[column].append(record.value(), 0, length, rows.builder(column));
                }
            }
            rows.endRow(record.linesBefore());
        } catch (BadRecord fault) {
            rows.rejectRow(fault, record.recordText());
        } catch (AsterismException failure) {
            rows.rejectRow(
                    BadRecord.ofValue(record.linesBefore(), fields[column], record.text(fields[column]), failure, ""),
                    record.recordText());
        }
    }
}
