package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.List;

/** A view of the catalog, or a declared star as the view that shows it flat. */
public record StoredView(ViewDefinition definition) implements NamedRelation {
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
