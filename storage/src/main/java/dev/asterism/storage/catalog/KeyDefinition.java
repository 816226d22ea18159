package dev.asterism.storage.catalog;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A primary key, a unique key or an index. No answer may rely on a key that is not enforced. */
public record KeyDefinition(
        String name,
        Kind kind,
        List<Integer> columnIds,
        boolean enforced,
        @Nullable Partial partial) implements Serializable {
    public enum Kind {
        PRIMARY_KEY,
        UNIQUE,
        UNIQUE_INDEX,
        INDEX
    }

    /**
     * The WHERE of an index. The index still holds every row and its kind is {@link Kind#INDEX}, since no query can rely
     * on a key that only some rows keep.
     *
     * @param uses the ids of the named objects that the text names
     * @param unique whether the rows that meet the condition must differ in the key
     */
    public record Partial(String sql, List<Long> uses, boolean unique) implements Serializable {}

    public KeyDefinition(String name, Kind kind, List<Integer> columnIds, boolean enforced) {
        this(name, kind, columnIds, enforced, null);
    }

    public KeyDefinition withName(String name) {
        return new KeyDefinition(name, kind, columnIds, enforced, partial);
    }

    public KeyDefinition withPartial(Partial partial) {
        return new KeyDefinition(name, kind, columnIds, enforced, partial);
    }

    /** Whether it was declared with its table, and not by {@code CREATE INDEX}. */
    public boolean isConstraint() {
        return kind == Kind.PRIMARY_KEY || kind == Kind.UNIQUE;
    }

    public boolean isPartlyUnique() {
        return partial != null && partial.unique();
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
