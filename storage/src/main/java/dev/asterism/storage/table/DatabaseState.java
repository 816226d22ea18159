package dev.asterism.storage.table;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One version of the whole database: the catalog, and a {@link TableState} for each of its tables. Immutable. */
public final class DatabaseState {
    private final Catalog catalog;
    private final Map<Long, TableState> tables;

    private DatabaseState(Catalog catalog, Map<Long, TableState> tables) {
        this.catalog = catalog;
        this.tables = tables;
    }

    /** Not even a schema: what a stored database is built up from. */
    public static DatabaseState nothing() {
        return new DatabaseState(Catalog.of(List.of(), List.of(), List.of()), Map.of());
    }

    public Catalog catalog() {
        return catalog;
    }

    public Collection<TableState> tables() {
        return Collections.unmodifiableCollection(tables.values());
    }

    public @Nullable TableState find(long tableId) {
        return tables.get(tableId);
    }

    public TableState table(long tableId) {
        TableState table = tables.get(tableId);
        if (table == null) {
            throw new AsterismException(SqlState.UNDEFINED_TABLE, "the table no longer exists");
        }
        return table;
    }

    /** The ids of the tables of an earlier state that this one has changed or dropped. */
    public Set<Long> changedSince(DatabaseState earlier) {
        return earlier.tables().stream()
                .filter(table -> !table.equals(find(table.id())))
                .map(TableState::id)
                .collect(Collectors.toSet());
    }

    public Set<Extent> files() {
        return tables.values().stream().flatMap(TableState::files).collect(Collectors.toSet());
    }

    public DatabaseState with(TableState table) {
        Map<Long, TableState> changed = new LinkedHashMap<>(tables);
        changed.put(table.id(), table);
        return new DatabaseState(catalog, changed);
    }

    /** Tables that are new start empty, and those that are gone lose their rows. Nothing is checked or built. */
    public DatabaseState withCatalog(Catalog changed) {
        if (changed.equals(catalog)) {
            return this;
        }
        Map<Long, TableState> kept = new LinkedHashMap<>();
        for (TableDefinition definition : changed.tables()) {
            TableState old = tables.get(definition.id());
            if (old == null) {
                kept.put(definition.id(), TableState.empty(definition));
            } else {
                kept.put(definition.id(), old.definition().equals(definition) ? old : old.withDefinition(definition));
            }
        }
        return new DatabaseState(changed, kept);
    }
}
