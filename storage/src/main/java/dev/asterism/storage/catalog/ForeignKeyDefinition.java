package dev.asterism.storage.catalog;

import java.util.List;

/** A reference to a primary or unique key, column for column. */
public record ForeignKeyDefinition(
        String name,
        List<Integer> columnIds,
        long parentTableId,
        List<Integer> parentColumnIds,
        Action onDelete,
        Action onUpdate,
        boolean enforced) {
    /** What becomes of a row whose parent is deleted, or gets another key. */
    public enum Action {
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT;

        public String sql() {
            return this == RESTRICT ? "NO ACTION" : name().replace('_', ' ');
        }
    }

    public ForeignKeyDefinition(
            String name,
            List<Integer> columnIds,
            long parentTableId,
            List<Integer> parentColumnIds,
            Action onDelete,
            boolean enforced) {
        this(name, columnIds, parentTableId, parentColumnIds, onDelete, Action.RESTRICT, enforced);
    }

    public ForeignKeyDefinition withName(String name) {
        return new ForeignKeyDefinition(name, columnIds, parentTableId, parentColumnIds, onDelete, onUpdate, enforced);
    }
}
