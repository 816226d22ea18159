package dev.asterism.planner.statement;

import org.jspecify.annotations.Nullable;

/** The name of a table, a view or an index, as written. */
public record QualifiedName(@Nullable String schema, String name) {
    public String schemaOr(String defaultSchema) {
        return schema == null ? defaultSchema : schema;
    }

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
