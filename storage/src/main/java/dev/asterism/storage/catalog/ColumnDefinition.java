package dev.asterism.storage.catalog;

import dev.asterism.storage.type.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id unique within the table for ever, whatever is renamed or dropped
 * @param defaultSql the text of its DEFAULT expression
 * @param fillValue the boxed value that rows older than the column have in it; fixed once the column exists
 */
public record ColumnDefinition(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable String defaultSql,
        @Nullable String comment,
        @Nullable Identity identity,
        @Nullable Object fillValue) {
    /**
     * How an identity column numbers its rows. With {@code always}, a statement may not give a value of its own.
     *
     * @param origin the value of the column's counter, which never goes back, that stands for {@code start}
     */
    public record Identity(boolean always, long start, long increment, long origin) {
        public Identity(boolean always, long start, long increment) {
            this(always, start, increment, 0);
        }
    }

    public ColumnDefinition(
            int id,
            String name,
            DataType type,
            boolean nullable,
            @Nullable String defaultSql,
            @Nullable String comment) {
        this(id, name, type, nullable, defaultSql, comment, null, null);
    }

    public ColumnDefinition withName(String name) {
        return new ColumnDefinition(id, name, type, nullable, defaultSql, comment, identity, fillValue);
    }

    /** Forgets the fill value, since a change of type rewrites every row. */
    public ColumnDefinition withType(DataType type) {
        return new ColumnDefinition(id, name, type, nullable, defaultSql, comment, identity, null);
    }

    public ColumnDefinition withNullable(boolean nullable) {
        return new ColumnDefinition(id, name, type, nullable, defaultSql, comment, identity, fillValue);
    }

    public ColumnDefinition withDefaultSql(@Nullable String defaultSql) {
        return new ColumnDefinition(id, name, type, nullable, defaultSql, comment, identity, fillValue);
    }

    /** This identity column, numbering from its start again once its counter is at {@code origin}. */
    public ColumnDefinition restartedAt(long origin) {
        Identity old = Objects.requireNonNull(identity);
        Identity restarted = new Identity(old.always(), old.start(), old.increment(), origin);
        return new ColumnDefinition(id, name, type, nullable, defaultSql, comment, restarted, fillValue);
    }

    public ColumnDefinition withComment(@Nullable String comment) {
        return new ColumnDefinition(id, name, type, nullable, defaultSql, comment, identity, fillValue);
    }
}
