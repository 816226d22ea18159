package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Header;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What every record of one file looks like, and where its fields go.
 *
 * @param columnOfField for each field its column, {@link #IGNORED} or {@link #EMPTY}
 * @param fieldNames the fields as messages name them
 */
record RecordShape(FileLayout layout, List<Integer> columnOfField, List<String> fieldNames) {
    static final int IGNORED = ColumnMatch.NO_COLUMN;
    /** A field after the last column. A value there shows a stray delimiter. */
    static final int EMPTY = -2;

    /** Sets a file's fields against columns: by the names of its header, or else in order. */
    static RecordShape of(FileLayout layout, List<String> names, List<String> columns, boolean listed) {
        List<Integer> columnOfField = new ArrayList<>();
        if (layout.hasHeader()) {
            try {
                columnOfField.addAll(layout.options().table().header().columnsOf(names, columns, listed));
            } catch (BadRecord mismatch) {
                String advice = Advice.forDelimiter(String.join(" ", names), columns.size(), layout.dialect());
                throw (advice.isEmpty() || names.size() > 1 ? mismatch : Header.misfit("it has one name" + advice))
                        .locate(Origin.ofLines(layout.fileName(), List.of()), layout.headerLine());
            }
        } else {
            IntStream.range(0, columns.size()).forEach(columnOfField::add);
        }
        if (layout.hasHeader() || (layout.width() == columns.size() + 1 && layout.endsWithDelimiter())) {
            columnOfField.addAll(Collections.nCopies(layout.width() - columnOfField.size(), EMPTY));
        }
        List<String> fieldNames = new ArrayList<>();
        for (int field = 0; field < columnOfField.size(); field++) {
            int column = columnOfField.get(field);
            fieldNames.add(column >= 0 ? columns.get(column) : field < names.size() ? names.get(field) : "");
        }
        return new RecordShape(layout, columnOfField, fieldNames);
    }

    int width() {
        return columnOfField.size();
    }

    /** The columns that the file has, in their own order. */
    List<Integer> columns() {
        return columnOfField.stream().filter(column -> column >= 0).sorted().toList();
    }

    /** The same shape, in which a field's column is its place in a list, and others are ignored. */
    RecordShape keeping(List<Integer> columns) {
        Map<Integer, Integer> places = new HashMap<>();
        columns.forEach(column -> places.put(column, places.size()));
        return new RecordShape(
                layout,
                columnOfField.stream()
                        .map(column -> column < 0 ? column : places.getOrDefault(column, IGNORED))
                        .toList(),
                fieldNames);
    }

    /** A pass whose work takes all the rows of a chunk. */
    <T> ChunkPass<T> pass(int chunkBytes, WorkContext context, Function<ChunkRows, T> work) {
        return new ChunkPass<>(
                ChunkPass.Records.of(
                        layout.text(), layout.linesAbove(), new QuotedEnds(layout.dialect()), fieldNames, context),
                layout.options().table().padsRows() ? ChunkPass.sizeForSparse(chunkBytes, width()) : chunkBytes,
                context,
                chunk -> {
                    ChunkRows rows = new ChunkRows(this, chunk);
                    return new ChunkPass.Done<>(work.apply(rows), rows.record().linesRead());
                });
    }
}
