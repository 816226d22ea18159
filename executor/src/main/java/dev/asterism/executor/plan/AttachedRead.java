package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link ExternalScanExec} asks of a table in another database.
 *
 * @param columns one for each channel of the scan
 * @param filter rows for which it is not true need not be sent. Some may be, so the plan must test them again. It has
 *     {@code NOT} only around a column, {@code IS NULL}, {@code IN} or a comparison.
 */
public record AttachedRead(
        Name table, List<Column> columns, @Nullable Expression filter) implements Serializable {
    /** A table's name as it was written. With no schema, it is in the one that was attached. */
    public record Name(String database, @Nullable String schema, String table) implements Serializable {
        @Override
        public String toString() {
            return database + (schema == null ? "" : "." + schema) + "." + table;
        }
    }

    /** A column, named as the other side spells it, with the type that its values have here. */
    public record Column(String name, DataType type, Agreement agreement) implements Serializable {}

    /** How far comparisons of a column mean the same on both sides. Each level includes those before it. */
    public enum Agreement {
        /** Values are changed on their way here, or the other side's rules are unknown. */
        NONE,
        /** What is equal here is equal there. More may be, under a collation that ignores case or padding. */
        EQUALITY,
        /** Every comparison gives the same answer. */
        ORDER
    }

    public AttachedRead withFilter(@Nullable Expression filter) {
        return new AttachedRead(table, columns, filter);
    }
}
