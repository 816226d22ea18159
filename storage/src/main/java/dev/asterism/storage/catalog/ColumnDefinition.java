package dev.asterism.storage.catalog;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.vector.Values;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id unique within the table for ever, whatever is renamed or dropped
 * @param defaultSql the text of its DEFAULT expression
 * @param fillValue the boxed value that rows older than the column have in it; fixed once the column exists
 * @param generatedSql the text of the expression that computes it from the other columns of its row
 * @param uses the ids of the named objects that its default or that expression names
 * @param domainId the domain that it was declared with, whose rules its values keep; its type is that of those values
 */
public record ColumnDefinition(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable String defaultSql,
        @Nullable String comment,
        @Nullable Identity identity,
        @Nullable Object fillValue,
        @Nullable String generatedSql,
        List<Long> uses,
        @Nullable Long domainId) {
    /** An identity column numbers its rows from a sequence that it owns. With {@code always}, a statement may not give a value. */
    public record Identity(boolean always, long sequenceId) {}

    public ColumnDefinition(
            int id,
            String name,
            DataType type,
            boolean nullable,
            @Nullable String defaultSql,
            @Nullable String comment) {
        this(id, name, type, nullable, defaultSql, comment, null, null);
    }

    public ColumnDefinition(
            int id,
            String name,
            DataType type,
            boolean nullable,
            @Nullable String defaultSql,
            @Nullable String comment,
            @Nullable Identity identity,
            @Nullable Object fillValue) {
        this(id, name, type, nullable, defaultSql, comment, identity, fillValue, null, List.of(), null);
    }

    public ColumnDefinition withId(int id) {
        return edited(draft -> draft.id = id);
    }

    public ColumnDefinition withName(String name) {
        return edited(draft -> draft.name = name);
    }

    /** Forgets the fill value, since a change of type rewrites every row. */
    public ColumnDefinition withType(DataType type) {
        return edited(draft -> draft.type = type).withFillValue(null);
    }

    public ColumnDefinition withDomainId(@Nullable Long domainId) {
        return edited(draft -> draft.domainId = domainId);
    }

    /** This column once an enum, which it may be of, has changed. No stored value changes with it. */
    public ColumnDefinition withEnum(EnumType changed) {
        DataType now = changed.inPlaceOfOlder(type);
        return now.equals(type)
                ? this
                : withType(now).withFillValue(Values.read(now, Values.single(type, fillValue), 0));
    }

    /** The ids of its domain and its enum, if it has them. */
    public List<Long> typeIds() {
        Long enumId = ArrayType.elementOf(type) instanceof EnumType labelled ? Long.valueOf(labelled.id()) : null;
        return Stream.concat(Stream.ofNullable(domainId), Stream.ofNullable(enumId))
                .toList();
    }

    public ColumnDefinition withNullable(boolean nullable) {
        return edited(draft -> draft.nullable = nullable);
    }

    public ColumnDefinition withDefaultSql(@Nullable String defaultSql) {
        return edited(draft -> draft.defaultSql = defaultSql);
    }

    public ColumnDefinition withComment(@Nullable String comment) {
        return edited(draft -> draft.comment = comment);
    }

    public ColumnDefinition withIdentity(@Nullable Identity identity) {
        return edited(draft -> draft.identity = identity);
    }

    public ColumnDefinition withFillValue(@Nullable Object fillValue) {
        return edited(draft -> draft.fillValue = fillValue);
    }

    public ColumnDefinition withGeneratedSql(@Nullable String generatedSql) {
        return edited(draft -> draft.generatedSql = generatedSql);
    }

    public ColumnDefinition withUses(List<Long> uses) {
        return edited(draft -> draft.uses = List.copyOf(uses));
    }

    private ColumnDefinition edited(Consumer<Draft> edit) {
        Draft draft = new Draft();
        edit.accept(draft);
        return new ColumnDefinition(
                draft.id,
                draft.name,
                draft.type,
                draft.nullable,
                draft.defaultSql,
                draft.comment,
                draft.identity,
                draft.fillValue,
                draft.generatedSql,
                draft.uses,
                draft.domainId);
    }

    /** A copy that can be changed. */
    private final class Draft {
        int id = id();
        String name = name();
        DataType type = type();
        boolean nullable = nullable();

        @Nullable
        String defaultSql = defaultSql();

        @Nullable
        String comment = comment();

        @Nullable
        Identity identity = identity();

        @Nullable
        Object fillValue = fillValue();

        @Nullable
        String generatedSql = generatedSql();

        List<Long> uses = uses();

        @Nullable
        Long domainId = domainId();
    }
}
