package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.SkippedLines;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.ValueOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The profile of each column of some files. Malformed records are left out, for the load to report.
 *
 * @param complete whether it covers every row
 */
record Survey(List<ColumnProfile> profiles, SkippedLines skipped, boolean complete) {
    static Survey of(List<RecordShape> shapes, int columns, ValueOptions options, int chunkBytes, WorkContext context) {
        Survey total = empty(columns, options);
        for (RecordShape shape : shapes) {
            try (ChunkPass<Survey> pass = pass(shape, columns, options, chunkBytes, context)) {
                for (Survey part = pass.next(); part != null; part = pass.next()) {
                    total.add(part);
                }
            }
        }
        return total;
    }

    /** Looks at the first chunk only. */
    static Survey ofStart(RecordShape shape, int columns, ValueOptions options, int chunkBytes, WorkContext context) {
        try (ChunkPass<Survey> pass = pass(shape, columns, options, chunkBytes, context)) {
            Survey start = Objects.requireNonNullElse(pass.next(), empty(columns, options));
            return new Survey(start.profiles, start.skipped, false);
        }
    }

    private static Survey empty(int columns, ValueOptions options) {
        return new Survey(
                Stream.generate(() -> new ColumnProfile(options.guessesNulls()))
                        .limit(columns)
                        .toList(),
                new SkippedLines(),
                true);
    }

    private void add(Survey later) {
        skipped.addAll(later.skipped);
        for (int column = 0; column < profiles.size(); column++) {
            profiles.get(column).merge(later.profiles.get(column));
        }
    }

    private static ChunkPass<Survey> pass(
            RecordShape shape, int columns, ValueOptions options, int chunkBytes, WorkContext context) {
        return shape.pass(chunkBytes, context, rows -> ofChunk(rows, shape, columns, options));
    }

    private static Survey ofChunk(ChunkRows rows, RecordShape shape, int columns, ValueOptions options) {
        List<ColumnProfile> profiles = empty(columns, options).profiles;
        int[] fields = IntStream.range(0, shape.width())
                .filter(field -> shape.columnOfField().get(field) >= 0)
                .toArray();
        ColumnProfile[] ofField = Arrays.stream(fields)
                .mapToObj(field -> profiles.get(shape.columnOfField().get(field)))
                .toArray(ColumnProfile[]::new);
        RecordScanner record = rows.record();
        byte[] data = record.data();
        byte[] nullText = options.nullBytes();
        while (rows.next()) {
            if (rows.fault() != null) {
                continue;
            }
            for (int i = 0; i < fields.length && fields[i] < record.fieldCount(); i++) {
                int start = record.start(fields[i]);
                int end = record.end(fields[i]);
                if (record.isFormula(fields[i])) {
                    ofField[i].addText(record.text(fields[i]));
                } else if (end - start != nullText.length
                        || record.isQuoted(fields[i])
                        || !Arrays.equals(data, start, end, nullText, 0, nullText.length)) {
                    ofField[i].add(data, start, end);
                }
            }
        }
        return new Survey(profiles, rows.skipped(), true);
    }
}
