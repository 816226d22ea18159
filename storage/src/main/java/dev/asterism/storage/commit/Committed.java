package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import java.util.List;

/**
 * What a commit did.
 *
 * @param tables those that it changed, as it left them
 * @param removes whether it dropped something, or left fewer rows than it found
 */
public record Committed(List<TableState> tables, boolean removes, boolean addsFiles) {
    static boolean removes(DatabaseState before, DatabaseState after, Stored.CatalogEdit catalog) {
        boolean drops = catalog.getDroppedSchemasCount()
                        + catalog.getDroppedTablesCount()
                        + catalog.getDroppedViewsCount()
                        + catalog.getDroppedObjectsCount()
                > 0;
        long addedRows = 0;
        for (TableState table : after.newSince(before)) {
            TableState old = before.find(table.id());
            addedRows += table.rowCount() - (old == null ? 0 : old.rowCount());
            drops |= old != null
                    && (hasFewerDefinitions(table, old) || (table.epoch() != old.epoch() && table.rowCount() == 0));
        }
        return drops || addedRows < 0;
    }

    private static boolean hasFewerDefinitions(TableState table, TableState old) {
        TableDefinition now = table.definition();
        TableDefinition was = old.definition();
        return now.columns().size() < was.columns().size()
                || now.keys().size() < was.keys().size()
                || now.foreignKeys().size() < was.foreignKeys().size();
    }
}
