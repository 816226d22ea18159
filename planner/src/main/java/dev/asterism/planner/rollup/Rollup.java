package dev.asterism.planner.rollup;

import dev.asterism.storage.catalog.TableDefinition;

/**
 * A rollup as the planner is offered it.
 *
 * @param table its columns, under the id and the name of its view
 */
public record Rollup(TableDefinition table, RollupShape shape) {
    public long id() {
        return table.id();
    }
}
