package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import java.util.List;

/** A table whose rows the caller supplies when a run opens, under the name {@link #source}. */
public record SystemTable(String schema, String name, List<ColumnDefinition> columns) implements NamedRelation {
    @Override
    public long id() {
        return NamedRelation.idOfName(source());
    }

    @Override
    public RelationName fullName() {
        return new RelationName(schema, name);
    }

    @Override
    public List<ColumnDefinition> definitions() {
        return columns;
    }

    public String source() {
        return schema + "." + name;
    }
}
