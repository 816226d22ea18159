package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.TableData;

/** A table of the store, as the snapshot being planned for sees it. A scan has its columns in order. */
public record StoredTable(TableDefinition definition, TableData data) {}
