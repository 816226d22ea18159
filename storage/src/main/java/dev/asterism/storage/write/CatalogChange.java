package dev.asterism.storage.write;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.CatalogRules;
import dev.asterism.storage.constraint.Link;
import dev.asterism.storage.constraint.MissingParents;
import dev.asterism.storage.constraint.NotNulls;
import dev.asterism.storage.constraint.PartialKeys;
import dev.asterism.storage.constraint.UniqueKeys;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableFiles;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.EnumType;
import java.util.List;
import java.util.Objects;

/** Moves a state to another catalog: builds the new indexes, and checks the new constraints against the rows. */
public final class CatalogChange {
    private CatalogChange() {}

    public static DatabaseState apply(DatabaseState before, Catalog catalog, Scratch scratch) {
        CatalogRules.check(before.catalog(), catalog);
        DatabaseState state = before.withCatalog(catalog);
        List<TableState> altered = catalog.tablesChangedSince(before.catalog()).stream()
                .filter(id -> before.find(id) != null && catalog.findTable(id).isPresent())
                .map(before::table)
                .toList();
        for (TableState old : altered) {
            TableState table = buildIndexes(old, state.table(old.id()), scratch);
            checkColumns(old, table, scratch);
            checkKeys(old.definition(), table, scratch);
            checkPartialKeys(catalog, old.definition(), table, scratch);
            state = state.with(table);
        }
        for (TableState old : altered) {
            for (ForeignKeyDefinition foreignKey : catalog.table(old.id()).foreignKeys()) {
                if (foreignKey.enforced() && !old.definition().foreignKeys().contains(foreignKey)) {
                    MissingParents.checkStored(Link.of(state, old.id(), foreignKey), scratch);
                }
            }
        }
        return state;
    }

    private static TableState buildIndexes(TableState old, TableState table, Scratch scratch) {
        TableState indexed = table;
        for (List<Integer> columnIds : table.indexes().keySet()) {
            if (!old.indexes().containsKey(columnIds)) {
                indexed = indexed.withRuns(
                        columnIds, TableFiles.index(table, table.parts().all(), columnIds, scratch));
            }
        }
        return indexed;
    }

    private static void checkColumns(TableState old, TableState table, Scratch scratch) {
        if (table.parts().all().isEmpty()) {
            return;
        }
        TableDefinition before = old.definition();
        for (ColumnDefinition column : table.definition().columns()) {
            ColumnDefinition earlier = before.position(column.id()) < 0 ? null : before.column(column.id());
            boolean misreadsRows = earlier == null ? column.id() < before.nextColumnId() : !readsAlike(earlier, column);
            if (misreadsRows) {
                throw new IllegalArgumentException(
                        "column %s reuses an id, or changes its type or fill value without a rewrite"
                                .formatted(column.name()));
            }
            if (earlier == null || !NotNulls.isRequired(before, earlier)) {
                NotNulls.checkStored(table, column, scratch);
            }
        }
    }

    private static void checkKeys(TableDefinition before, TableState table, Scratch scratch) {
        for (KeyDefinition key : table.definition().keys()) {
            if (key.rejectsDuplicates()
                    && before.keys().stream()
                            .noneMatch(old ->
                                    old.rejectsDuplicates() && old.columnIds().equals(key.columnIds()))) {
                UniqueKeys.checkStored(table, key, scratch);
            }
        }
    }

    /** An index that has only a new name, or new names in its condition, is not checked again. */
    private static void checkPartialKeys(Catalog catalog, TableDefinition before, TableState table, Scratch scratch) {
        List<KeyDefinition> keys = table.definition().keys();
        for (KeyDefinition key : keys) {
            if (key.isPartlyUnique() && keys.size() > before.keys().size() && !before.hasKeyNamed(key.name())) {
                PartialKeys.checkStored(catalog, table, key, scratch);
            }
        }
    }

    /** An enum may gain labels, or rename them, under its rows. */
    private static boolean readsAlike(ColumnDefinition earlier, ColumnDefinition column) {
        ColumnDefinition old =
                ArrayType.elementOf(column.type()) instanceof EnumType changed ? earlier.withEnum(changed) : earlier;
        return old.type().equals(column.type()) && Objects.equals(old.fillValue(), column.fillValue());
    }
}
