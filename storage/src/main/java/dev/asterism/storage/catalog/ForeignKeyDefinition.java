package dev.asterism.storage.catalog;

import java.util.List;

/** A reference to a primary or unique key, column for column. */
public record ForeignKeyDefinition(
        String name,
        List<Integer> columnIds,
        long parentTableId,
        List<Integer> parentColumnIds,
        OnDelete onDelete,
        boolean enforced) {
    public enum OnDelete {
        RESTRICT,
        CASCADE,
        SET_NULL
    }
}
