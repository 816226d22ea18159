package dev.asterism.storage.catalog;

import java.io.Serializable;
import java.util.List;

/** A primary key, a unique key or an index. No answer may rely on a key that is not enforced. */
public record KeyDefinition(String name, Kind kind, List<Integer> columnIds, boolean enforced) implements Serializable {
    public enum Kind {
        PRIMARY_KEY,
        UNIQUE,
        UNIQUE_INDEX,
        INDEX
    }

    /** Whether the store keeps an index on these columns. */
    public boolean isIndexed() {
        return enforced || kind == Kind.INDEX;
    }

    /** Whether the store refuses two rows that are equal, and not NULL, in all these columns. */
    public boolean rejectsDuplicates() {
        return enforced && kind != Kind.INDEX;
    }
}
