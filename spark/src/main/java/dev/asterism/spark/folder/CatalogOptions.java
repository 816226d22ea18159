package dev.asterism.spark.folder;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.store.StoreOptions;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What follows {@code spark.sql.catalog.NAME.} in Spark's configuration.
 *
 * @param path absolute, so that it means the same to the executors
 * @param snapshot the named snapshot to read; null for the database itself
 * @param partitionRows the most rows for one task, unless one extent has more
 */
public record CatalogOptions(
        String path, @Nullable String snapshot, boolean pushDown, int partitionRows, int blockRows, int extentRows)
        implements Serializable {
    private static final int DEFAULT_PARTITION_ROWS = 1 << 24;
    private static final List<String> NAMES =
            List.of("path", "snapshot", "push_down", "partition_rows", "block_rows", "extent_rows");

    /** Names are in lower case. */
    public static CatalogOptions of(String catalog, Map<String, String> given) {
        Options options = new Options("spark.sql.catalog." + catalog + ".", given);
        for (String name : given.keySet()) {
            if (!NAMES.contains(name)) {
                throw options.invalid(name, "is not an option; there are " + String.join(", ", NAMES));
            }
        }
        StoreOptions defaults = ProcessResources.STORE_OPTIONS;
        return new CatalogOptions(
                options.folder("path"),
                given.get("snapshot"),
                options.flag("push_down"),
                options.count("partition_rows", DEFAULT_PARTITION_ROWS, Integer.MAX_VALUE),
                options.count("block_rows", defaults.blockRows(), StoreOptions.MAX_BLOCK_ROWS),
                options.count("extent_rows", defaults.extentRows(), StoreOptions.MAX_EXTENT_ROWS));
    }

    public CatalogOptions withSnapshot(String name) {
        return new CatalogOptions(path, name, pushDown, partitionRows, blockRows, extentRows);
    }

    public void requireWritable() {
        if (snapshot != null) {
            throw new AsterismException(
                    SqlState.READ_ONLY_TRANSACTION, "cannot change snapshot \"%s\"".formatted(snapshot));
        }
    }

    public StoreOptions storeOptions() {
        return ProcessResources.STORE_OPTIONS.withBlockRows(blockRows).withExtentRows(extentRows);
    }

    private record Options(String prefix, Map<String, String> given) {
        String folder(String name) {
            String text = given.getOrDefault(name, "");
            if (text.isBlank()) {
                throw invalid(name, "must name the database's folder");
            }
            try {
                if (text.startsWith("file:") || !text.matches("(?s)\\w[\\w+.-]+:/.*")) {
                    Path folder = text.startsWith("file:") ? Path.of(URI.create(text)) : Path.of(text);
                    return folder.toAbsolutePath().toString();
                }
            } catch (IllegalArgumentException e) {
                throw invalid(name, "is not a path: " + e.getMessage());
            }
            throw invalid(name, "must be a folder that every executor has mounted, not a URL");
        }

        boolean flag(String name) {
            String text = given.getOrDefault(name, "true");
            if (!text.matches("(?i)true|on|false|off")) {
                throw invalid(name, "must be true or false");
            }
            return text.matches("(?i)true|on");
        }

        int count(String name, int otherwise, int most) {
            String text = given.getOrDefault(name, Integer.toString(otherwise));
            if (!text.matches("[1-9][0-9]{0,9}") || Long.parseLong(text) > most) {
                throw invalid(name, "must be from 1 to " + most);
            }
            return Integer.parseInt(text);
        }

        AsterismException invalid(String name, String problem) {
            return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, prefix + name + " " + problem);
        }
    }
}
