package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.TableData;
import java.util.List;

/** A table of the store, as the snapshot being planned for sees it. A scan has its columns in order. */
public record StoredTable(TableDefinition definition, TableData data) implements NamedRelation {
    @Override
    public long id() {
        return definition.id();
    }

    @Override
    public RelationName fullName() {
        return new RelationName(definition.schema(), definition.name());
    }

    @Override
    public List<ColumnDefinition> definitions() {
        return definition.columns();
    }
}
