package dev.asterism.engine.setting;

import dev.asterism.executor.memory.TempSpace;
import dev.asterism.storage.store.StoreOptions;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options that count only for the connection that opens a database.
 *
 * @param tempDirectory where statements spill; null for the default
 * @param tempLimit the most bytes that they spill together
 */
public record DatabaseOptions(
        StoreOptions store, boolean keep, @Nullable Path tempDirectory, long tempLimit) {
    static final Set<String> NAMES = Set.of("block_rows", "extent_rows", "keep", "temp_directory", "temp_limit");

    private static final long DEFAULT_TEMP_LIMIT = 32L << 30;

    /** Picks these options out of a connection's. */
    public static DatabaseOptions of(Map<String, String> options, StoreOptions defaults) {
        StoreOptions store = defaults;
        boolean keep = false;
        Path tempDirectory = null;
        long tempLimit = DEFAULT_TEMP_LIMIT;
        for (Map.Entry<String, String> option : options.entrySet()) {
            String name = option.getKey().toLowerCase(Locale.ROOT);
            switch (name) {
                case "block_rows" ->
                    store = store.withBlockRows(count(name, option.getValue(), StoreOptions.MAX_BLOCK_ROWS));
                case "extent_rows" ->
                    store = store.withExtentRows(count(name, option.getValue(), StoreOptions.MAX_EXTENT_ROWS));
                case "keep" -> keep = Setting.read(name, option.getValue(), SettingValues::onOrOff);
                case "temp_directory" -> tempDirectory = Setting.read(name, option.getValue(), DatabaseOptions::folder);
                case "temp_limit" -> tempLimit = Setting.read(name, option.getValue(), SettingValues::bytes);
                default -> {}
            }
        }
        return new DatabaseOptions(store, keep, tempDirectory, tempLimit);
    }

    /** The temporary space of a database in a folder, or with null of one in memory. */
    public TempSpace tempSpace(@Nullable Path databaseFolder) {
        Path folder = tempDirectory == null ? databaseFolder : tempDirectory;
        return new TempSpace(folder == null ? Path.of(System.getProperty("java.io.tmpdir")) : folder, tempLimit);
    }

    private static int count(String name, String text, int maximum) {
        return Setting.read(name, text, value -> SettingValues.count(value, maximum));
    }

    private static Path folder(String text) {
        Path folder;
        try {
            folder = Path.of(text).toAbsolutePath();
        } catch (InvalidPathException malformed) {
            throw new IllegalArgumentException("the path of a folder", malformed);
        }
        if (text.isBlank() || (Files.exists(folder) && !Files.isDirectory(folder))) {
            throw new IllegalArgumentException("the path of a folder");
        }
        return folder;
    }
}
