package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.ReadRequest;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Values;
import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;

/** Reads bytes as a CSV file. */
final class CsvFiles {
    private CsvFiles() {}

    static List<FileColumn> textColumns(String... names) {
        return Arrays.stream(names)
                .map(name -> new FileColumn(name, DataType.VARCHAR, true))
                .toList();
    }

    static List<List<Object>> read(byte[] file, List<FileColumn> columns, Map<String, String> options, int chunkBytes) {
        ReadRequest request = new ReadRequest("f.csv", columns, false, ZoneOffset.UTC, 3, ForkJoinPool.commonPool(), 3);
        List<List<Object>> rows = new ArrayList<>();
        try (CsvReader reader =
                CsvReader.open(new ByteArrayInputStream(file), CsvOptions.of(options), request, chunkBytes)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (int column = 0; column < columns.size(); column++) {
                        values.add(Values.read(columns.get(column).type(), batch.flatColumn(column), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    /** The rows, or the SQLSTATE and the message. */
    static String outcome(byte[] file, List<FileColumn> columns, Map<String, String> options, int chunkBytes) {
        try {
            return read(file, columns, options, chunkBytes).toString();
        } catch (AsterismException failure) {
            return failure.state().code() + " " + failure.getMessage();
        }
    }
}
