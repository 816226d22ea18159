package dev.asterism.storage.catalog;

import java.util.stream.Stream;

/** The tables of a catalog, with its ways to find them. A change costs in proportion to the table changed. */
record Tables(
        IdMap<TableDefinition> byId,
        ByKey<RelationName, TableDefinition> byName,
        ByKey<RelationName, TableDefinition> byConstraint,
        ByKey<Long, TableDefinition> byParent) {
    static final Tables NONE = new Tables(
            IdMap.empty(),
            new ByKey<>(table -> Stream.of(Catalog.fold(table.schema(), table.name()))),
            new ByKey<>(table -> table.constraintNames().map(name -> Catalog.fold(table.schema(), name))),
            new ByKey<>(table -> table.foreignKeys().stream().map(ForeignKeyDefinition::parentTableId)));

    /** Adds a table whose id is free. */
    Tables with(TableDefinition table) {
        return new Tables(
                byId.with(table.id(), table), byName.with(table), byConstraint.with(table), byParent.with(table));
    }

    Tables without(long id) {
        TableDefinition old = byId.get(id);
        return old == null
                ? this
                : new Tables(
                        byId.with(id, null), byName.without(old), byConstraint.without(old), byParent.without(old));
    }
}
