package dev.asterism.storage.catalog;

import java.util.List;

/**
 * The shape of a star schema: a fact table and a tree of many-to-one relations. Each table in it plays a role, whose
 * name is unique in the star. The {@link ViewDefinition} that holds it is the flat star.
 *
 * @param relations in the order of their joins, so each comes after its parent
 */
public record StarDefinition(String factRole, long factTableId, List<Relation> relations) {
    public StarDefinition {
        relations = List.copyOf(relations);
    }

    /**
     * A dimension, reached from an earlier role by the equality of columns, one for one.
     *
     * @param outer whether a row with no match is kept, as by {@code LEFT JOIN}
     */
    public record Relation(
            String role,
            long tableId,
            List<Integer> columnIds,
            String parentRole,
            List<Integer> parentColumnIds,
            boolean outer) {
        public Relation {
            columnIds = List.copyOf(columnIds);
            parentColumnIds = List.copyOf(parentColumnIds);
        }

        /** Whether a key of the dimension, as defined here, ensures that no row has two matches. */
        public boolean isToOne(TableDefinition dimension) {
            return dimension.keys().stream()
                    .anyMatch(key -> key.rejectsDuplicates() && columnIds.containsAll(key.columnIds()));
        }
    }

    /** The table that plays a role, which is spelled as it is here. */
    public long tableId(String role) {
        return relations.stream()
                .filter(relation -> relation.role().equals(role))
                .mapToLong(Relation::tableId)
                .findFirst()
                .orElse(factTableId);
    }

    /** Whether the star needs a key that this definition of one of its tables lacks. */
    public boolean missesKeyOf(TableDefinition table) {
        return relations.stream().anyMatch(relation -> relation.tableId() == table.id() && !relation.isToOne(table));
    }
}
