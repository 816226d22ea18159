package dev.asterism.planner;

import dev.asterism.executor.function.TypeRules;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/** A column of a query's result. It has an origin when it is a column of a table or a view, unchanged. */
public record OutputColumn(
        String label,
        DataType type,
        boolean nullable,
        @Nullable Origin origin,
        boolean computed) {
    public OutputColumn(String label, DataType type, boolean nullable, @Nullable Origin origin) {
        this(label, type, nullable, origin, false);
    }

    /** The type for a table's column that is made from this one: without a size that nobody chose. */
    public DataType storedType() {
        return CatalogType.plain(computed ? TypeRules.unsized(type) : type);
    }

    /**
     * The column that an output is.
     *
     * @param id the table's or view's in the catalog, or 0 if it has none
     * @param position the column's, from 1; 0 without an id
     */
    public record Origin(String schema, String table, String column, boolean identity, long id, int position) {}
}
