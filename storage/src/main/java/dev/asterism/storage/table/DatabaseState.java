package dev.asterism.storage.table;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.IdMap;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One version of the whole database: the catalog, and a {@link TableState} for each of its tables. Immutable. */
public final class DatabaseState {
    private final Catalog catalog;
    private final IdMap<TableState> tables;

    private DatabaseState(Catalog catalog, IdMap<TableState> tables) {
        this.catalog = catalog;
        this.tables = tables;
    }

    /** Not even a schema: what a stored database is built up from. */
    public static DatabaseState nothing() {
        return new DatabaseState(Catalog.of(List.of(), List.of(), List.of()), IdMap.empty());
    }

    public Catalog catalog() {
        return catalog;
    }

    public Collection<TableState> tables() {
        return tables.values();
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
        return tables.differences(earlier.tables).stream()
                .filter(id -> earlier.find(id) != null)
                .collect(Collectors.toSet());
    }

    /** The tables that an earlier state lacks, or has otherwise. */
    public List<TableState> newSince(DatabaseState earlier) {
        return tables.differences(earlier.tables).stream()
                .filter(id -> find(id) != null)
                .map(this::table)
                .toList();
    }

    public Set<Extent> files() {
        return tables.values().stream().flatMap(TableState::files).collect(Collectors.toSet());
    }

    /** The files of the tables that an earlier state lacks, or has otherwise. */
    public Set<Extent> filesOfTablesNewSince(DatabaseState earlier) {
        return newSince(earlier).stream().flatMap(TableState::files).collect(Collectors.toSet());
    }

    public DatabaseState with(TableState table) {
        return new DatabaseState(catalog, tables.with(table.id(), table));
    }

    /** Tables that are new start empty, and those that are gone lose their rows. Nothing is checked or built. */
    public DatabaseState withCatalog(Catalog changed) {
        if (changed.equals(catalog)) {
            return this;
        }
        IdMap<TableState> kept = tables;
        for (long id : changed.tablesChangedSince(catalog)) {
            TableState old = tables.get(id);
            kept = kept.with(
                    id,
                    changed.findTable(id)
                            .map(definition ->
                                    old == null ? TableState.empty(definition) : old.withDefinition(definition))
                            .orElse(null));
        }
        return new DatabaseState(changed, kept);
    }
}
