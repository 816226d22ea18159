package dev.asterism.engine.setting;

import dev.asterism.storage.store.StoreOptions;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The options that count only for the connection that opens a database. */
public record DatabaseOptions(StoreOptions store, boolean keep) {
    static final Set<String> NAMES = Set.of("block_rows", "extent_rows", "keep");

    /** Picks these options out of a connection's. */
    public static DatabaseOptions of(Map<String, String> options, StoreOptions defaults) {
        StoreOptions store = defaults;
        boolean keep = false;
        for (Map.Entry<String, String> option : options.entrySet()) {
            String name = option.getKey().toLowerCase(Locale.ROOT);
            switch (name) {
                case "block_rows" ->
                    store = store.withBlockRows(count(name, option.getValue(), StoreOptions.MAX_BLOCK_ROWS));
                case "extent_rows" ->
                    store = store.withExtentRows(count(name, option.getValue(), StoreOptions.MAX_EXTENT_ROWS));
                case "keep" -> keep = Setting.read(name, option.getValue(), SettingValues::onOrOff);
                default -> {}
            }
        }
        return new DatabaseOptions(store, keep);
    }

    private static int count(String name, String text, int maximum) {
        return Setting.read(name, text, value -> SettingValues.count(value, maximum));
    }
}
