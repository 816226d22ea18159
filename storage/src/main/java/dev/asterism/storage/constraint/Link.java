package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An enforced foreign key between two tables of one state, with its columns in the order of the parent's index. */
public record Link(
        String name, TableState child, List<Integer> childColumnIds, TableState parent, List<Integer> parentColumnIds) {
    public static Link of(DatabaseState state, long childId, ForeignKeyDefinition foreignKey) {
        TableState parent = state.table(foreignKey.parentTableId());
        List<Integer> keyColumnIds =
                parentKey(parent.definition(), foreignKey).orElseThrow().columnIds();
        List<Integer> childColumnIds = keyColumnIds.stream()
                .map(id ->
                        foreignKey.columnIds().get(foreignKey.parentColumnIds().indexOf(id)))
                .toList();
        return new Link(foreignKey.name(), state.table(childId), childColumnIds, parent, keyColumnIds);
    }

    static Optional<KeyDefinition> parentKey(TableDefinition parent, ForeignKeyDefinition foreignKey) {
        List<Integer> wanted = foreignKey.parentColumnIds();
        return parent.keys().stream()
                .filter(key -> key.rejectsDuplicates()
                        && key.columnIds().size() == wanted.size()
                        && Set.copyOf(key.columnIds()).equals(Set.copyOf(wanted)))
                .findFirst();
    }
}
