package dev.asterism.storage.catalog;

import java.util.List;

/** A primary key, a unique key or an index. No answer may rely on a key that is not enforced. */
public record KeyDefinition(String name, Kind kind, List<Integer> columnIds, boolean enforced) {
    public enum Kind {
        PRIMARY_KEY,
        UNIQUE,
        UNIQUE_INDEX,
        INDEX
    }
}
