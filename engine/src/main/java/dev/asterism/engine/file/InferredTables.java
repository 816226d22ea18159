package dev.asterism.engine.file;

import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.cache.BoundedCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What was last inferred from files of text, so that a second query of unchanged files reads them once, not twice. The
 * sessions of a database share it, and ask only about files that they may read.
 */
public final class InferredTables {
    private static final int MAX_TABLES = 16;
    private static final int MAX_FILES = 256;
    /** File systems keep coarse times, so a file this fresh could change again and keep its own. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    private record Key(
            FileFormat format, List<InputFile> files, FileOptions options, List<Map<String, Object>> attributes) {}

    private final BoundedCache<Key, FileSet> tables = new BoundedCache<>(MAX_TABLES);

    FileSet get(FileFormat format, List<InputFile> files, FileOptions options, Supplier<FileSet> inference) {
        if (files.size() > MAX_FILES || format == FileFormat.PARQUET) {
            return inference.get();
        }
        Instant settled = Instant.now().minus(SETTLING);
        Key key = new Key(
                format,
                files,
                options,
                files.stream().map(InferredTables::attributes).toList());
        FileSet table = tables.get(key);
        if (table != null) {
            return table;
        }
        table = inference.get();
        if (key.attributes().stream()
                .flatMap(each -> each.values().stream())
                .noneMatch(value ->
                        value instanceof FileTime time && time.toInstant().isAfter(settled))) {
            tables.put(key, table);
        }
        return table;
    }

    /** Where there is a time of change, it tells of edits that put the time of modification back. */
    private static Map<String, Object> attributes(InputFile file) {
        Path path = file.path().orElseThrow();
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return Files.readAttributes(path, (unix ? "unix:ctime," : "") + "size,lastModifiedTime,fileKey");
        } catch (IOException failure) {
            throw InputFile.unreadable(file.name(), failure);
        }
    }
}
