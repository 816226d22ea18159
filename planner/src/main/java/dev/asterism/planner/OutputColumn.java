package dev.asterism.planner;

import dev.asterism.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/** A column of a query's result. It has an origin when it is a column of a table or a view, unchanged. */
public record OutputColumn(
        String label,
        DataType type,
        boolean nullable,
        @Nullable Origin origin) {
    public record Origin(String schema, String table, String column, boolean identity) {}
}
