package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.ColumnDefinition;
import java.util.List;

/** A table whose rows the caller supplies when a run opens, under the name {@link #source}. */
public record SystemTable(String schema, String name, List<ColumnDefinition> columns) {
    public String source() {
        return schema + "." + name;
    }
}
