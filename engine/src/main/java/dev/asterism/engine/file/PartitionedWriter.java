package dev.asterism.engine.file;

import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows into a folder for each value of some columns, which the files then lack. The rows come grouped by those columns,
 * so one file is open at a time, however many partitions there are.
 */
final class PartitionedWriter implements BatchWriter, AutoCloseable {
    private record OpenFile(List<String> folders, AtomicFile file, BatchWriter writer, BufferShare memory) {}

    private final AtomicFolder folder;
    private final FileFormat format;
    private final FileOptions options;
    private final List<FileColumn> columns;
    private final List<Integer> keys;
    private final int[] others;
    private final WorkContext context;
    private final Set<String> notices = new LinkedHashSet<>();
    /** Values that are equal but written differently, as 1.0 and 1.00 are, may take turns. */
    private final Map<List<String>, Integer> filesOfPartition = new HashMap<>();

    private @Nullable OpenFile open;

    PartitionedWriter(
            AtomicFolder folder,
            FileFormat format,
            FileOptions options,
            List<FileColumn> columns,
            List<Integer> keys,
            WorkContext context)
            throws IOException {
        this.folder = folder;
        this.format = format;
        this.options = format == FileFormat.CSV && options.text("HEADER").isEmpty() ? withHeader(options) : options;
        this.columns = columns;
        this.keys = keys;
        this.others = IntStream.range(0, columns.size())
                .filter(column -> !keys.contains(column))
                .toArray();
        this.context = context;
        // A wrong option or type fails before the query runs, and also when it has no rows.
        try (BufferShare memory = context.newShare()) {
            newWriter(OutputStream.nullOutputStream(), fileName(0), memory).finish();
        }
    }

    /** Without their names, the files' columns could not be told from the folders'. */
    private static FileOptions withHeader(FileOptions options) {
        Map<String, String> values = new HashMap<>(options.values());
        values.put("HEADER", "true");
        return FileOptions.of(values);
    }

    @Override
    public void write(Batch batch) throws IOException {
        List<FlatVector> values = keys.stream().map(batch::flatColumn).toList();
        int start = 0;
        for (int row = 1; row <= batch.rowCount(); row++) {
            if (row == batch.rowCount() || !isSame(values, start, row)) {
                writerOf(folders(values, start)).write(batch.project(others).slice(start, row - start));
                start = row;
            }
        }
    }

    private static boolean isSame(List<FlatVector> values, int row, int other) {
        for (FlatVector value : values) {
            boolean same = (value.isNull(row) || value.isNull(other))
                    ? value.isNull(row) == value.isNull(other)
                    : value.compare(row, value, other) == 0;
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private List<String> folders(List<FlatVector> values, int row) {
        List<String> folders = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            FileColumn column = columns.get(keys.get(key));
            FlatVector value = values.get(key);
            folders.add(PartitionNames.folder(
                    column.name(),
                    value.isNull(row)
                            ? null
                            : ValueFormatter.of(column.type(), context.timeZone())
                                    .format(value, row)));
        }
        return folders;
    }

    private BatchWriter writerOf(List<String> folders) throws IOException {
        if (open != null && open.folders().equals(folders)) {
            return open.writer();
        }
        finish();
        context.cancelCheck().run();
        String name = fileName(filesOfPartition.merge(folders, 1, Integer::sum) - 1);
        AtomicFile file =
                folder.newFile(Stream.concat(folders.stream(), Stream.of(name)).toList());
        BufferShare memory = context.newShare();
        try {
            open = new OpenFile(folders, file, newWriter(file.stream(), name, memory), memory);
        } catch (IOException | RuntimeException failure) {
            file.close();
            throw failure;
        }
        return open.writer();
    }

    /** What a writer has reserved is given back when its file ends. */
    private BatchWriter newWriter(OutputStream out, String name, BufferShare memory) throws IOException {
        return format.writer(
                out, name, Arrays.stream(others).mapToObj(columns::get).toList(), options, context.within(memory));
    }

    private String fileName(int number) {
        String compression =
                format == FileFormat.PARQUET ? "" : options.text("COMPRESSION").orElse("");
        return "data_" + number + "." + format.name().toLowerCase(Locale.ROOT)
                + (compression.equalsIgnoreCase("gzip") ? ".gz" : compression.equalsIgnoreCase("zstd") ? ".zst" : "");
    }

    @Override
    public List<String> finish() throws IOException {
        if (open != null) {
            notices.addAll(open.writer().finish());
            open.file().publish();
            close();
        }
        return List.copyOf(notices);
    }

    @Override
    public void close() {
        if (open != null) {
            open.memory().close();
            open.file().close();
            open = null;
        }
    }
}
