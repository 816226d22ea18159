package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A definition other than a table or a view, such as a sequence.
 *
 * @param schema {@link #NO_SCHEMA} for one that belongs to the whole database
 * @param partOf what it is dropped with; null if it stands alone
 */
public record NamedObject(
        long id,
        String schema,
        String name,
        ObjectDefinition definition,
        List<Long> uses,
        @Nullable Whole partOf,
        @Nullable String comment)
        implements Identified {
    public static final String NO_SCHEMA = "";

    /** A table, a view or another object; or with a column's id, that column of a table. */
    public record Whole(long id, @Nullable Integer columnId) {}

    public NamedObject {
        uses = List.copyOf(uses);
    }

    public NamedObject(long id, String schema, String name, ObjectDefinition definition) {
        this(id, schema, name, definition, List.of(), null, null);
    }

    /** Its definition, which is known to be of this kind. */
    public <D extends ObjectDefinition> D as(Class<D> kind) {
        return kind.cast(definition);
    }

    public NamedObject withName(String schema, String name) {
        return new NamedObject(id, schema, name, definition, uses, partOf, comment);
    }

    public NamedObject withDefinition(ObjectDefinition definition) {
        return new NamedObject(id, schema, name, definition, uses, partOf, comment);
    }

    public NamedObject withUses(List<Long> uses) {
        return new NamedObject(id, schema, name, definition, uses, partOf, comment);
    }

    public NamedObject asPartOf(@Nullable Whole partOf) {
        return new NamedObject(id, schema, name, definition, uses, partOf, comment);
    }

    public NamedObject withComment(@Nullable String comment) {
        return new NamedObject(id, schema, name, definition, uses, partOf, comment);
    }

    @Override
    public String describe() {
        return "%s \"%s\"".formatted(definition.kind(), name);
    }

    @Override
    public Securable securable() {
        return new Securable(definition.securedAs(), id, "");
    }
}
