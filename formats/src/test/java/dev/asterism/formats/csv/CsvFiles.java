package dev.asterism.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.formats.file.Buffers;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads bytes as a CSV file. */
final class CsvFiles {
    static final WorkContext CONTEXT =
            new WorkContext(ZoneOffset.UTC, 3, ForkJoinPool.commonPool(), 3, () -> {}, bytes -> {}, new Buffers() {
                @Override
                public void change(long bytes) {}

                @Override
                public boolean hasRoom(long bytes) {
                    return true;
                }

                @Override
                public long limit() {
                    return Long.MAX_VALUE;
                }
            });

    private final Path path;

    CsvFiles(Path folder) {
        path = folder.resolve("f.csv");
    }

    static List<FileColumn> textColumns(String... names) {
        return Arrays.stream(names)
                .map(name -> new FileColumn(name, DataType.VARCHAR, true))
                .toList();
    }

    /** With no columns, they are inferred. */
    FileTable open(byte[] file, List<FileColumn> columns, Map<String, String> given, int chunkBytes) {
        try {
            Files.deleteIfExists(path);
            Files.write(path, file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        List<InputFile> files = List.of(new InputFile("f.csv", path));
        CsvOptions options = CsvOptions.of(FileOptions.of(given));
        return columns.isEmpty()
                ? CsvTable.inferred(files, options, chunkBytes, CONTEXT)
                : CsvTable.into(new LoadTarget(columns, false), files, options, chunkBytes, CONTEXT);
    }

    List<List<Object>> read(byte[] file, List<FileColumn> columns, Map<String, String> options, int chunkBytes) {
        return rows(open(file, columns, options, chunkBytes), null);
    }

    static List<List<Object>> rows(FileTable table, Consumer<RejectedRow> rejects) {
        List<FileColumn> columns = table.columns();
        List<List<Object>> rows = new ArrayList<>();
        try (BatchReader reader =
                table.read(IntStream.range(0, columns.size()).boxed().toList(), CONTEXT, rejects)) {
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

    /** The rows, after their columns if those are inferred; or the SQLSTATE and the message. */
    String outcome(byte[] file, List<FileColumn> columns, Map<String, String> options, int chunkBytes) {
        try {
            FileTable table = open(file, columns, options, chunkBytes);
            String inferred = table.columns().stream()
                    .map(column -> column.name() + " " + column.type())
                    .collect(Collectors.joining(", ", "", ": "));
            return (columns.isEmpty() ? inferred : "") + rows(table, null);
        } catch (AsterismException failure) {
            return failure.state().code() + " " + failure.getMessage();
        }
    }

    /** The outcome, which must not depend on where the chunks are cut. Options are names and values in turn. */
    String steadyOutcome(byte[] file, List<FileColumn> columns, String... options) {
        Map<String, String> byName = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            byName.put(options[i], options[i + 1]);
        }
        String whole = outcome(file, columns, byName, 1 << 16);
        for (int chunkBytes : new int[] {1, 2, 3, 7, 11}) {
            assertThat(outcome(file, columns, byName, chunkBytes)).isEqualTo(whole);
        }
        return whole;
    }
}
