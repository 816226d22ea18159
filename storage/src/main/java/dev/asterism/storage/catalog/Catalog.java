package dev.asterism.storage.catalog;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Every definition, as one immutable value. Names match without regard to case. Two snapshots hold the same instance
 * unless DDL came between them, so its identity can key a cache.
 */
public final class Catalog {
    public static final String DEFAULT_SCHEMA = "public";

    private final Map<String, String> schemas;
    private final Tables tables;
    private final Map<RelationName, ViewDefinition> views;
    private final Map<String, AttachmentDefinition> attachments;

    /** A foreign key, with the table that declares it. */
    public record Reference(TableDefinition child, ForeignKeyDefinition foreignKey) {}

    private Catalog(
            Map<String, String> schemas,
            Tables tables,
            Map<RelationName, ViewDefinition> views,
            Map<String, AttachmentDefinition> attachments) {
        this.schemas = schemas;
        this.tables = tables;
        this.views = views;
        this.attachments = attachments;
    }

    /** The default schema, and nothing in it. */
    public static Catalog empty() {
        return of(List.of(DEFAULT_SCHEMA), List.of(), List.of());
    }

    /** A whole catalog at once. Of two definitions of one schema, table id or view, the later counts. */
    public static Catalog of(
            Collection<String> schemas, Collection<TableDefinition> tables, Collection<ViewDefinition> views) {
        return new Catalog(Map.of(), Tables.NONE, Map.of(), Map.of())
                .edited(schemas, List.of(), tables, views, List.of());
    }

    /** Many changes at once, checked together: some tables dropped, some added or replaced, and all else given whole. */
    public Catalog edited(
            Collection<String> allSchemas,
            Collection<Long> droppedTables,
            Collection<TableDefinition> changedTables,
            Collection<ViewDefinition> allViews,
            Collection<AttachmentDefinition> allAttachments) {
        Tables changed = tables;
        for (long id : droppedTables) {
            changed = changed.without(id);
        }
        for (TableDefinition table : changedTables) {
            changed = changed.without(table.id()).with(table);
        }
        Catalog edited = new Catalog(
                byKey(allSchemas, Catalog::fold),
                changed,
                byKey(allViews, view -> fold(view.schema(), view.name())),
                byKey(allAttachments, attachment -> fold(attachment.name())));
        boolean keepsSchemas = edited.schemas.keySet().containsAll(schemas.keySet());
        (keepsSchemas ? changedTables : edited.tables())
                .forEach(table -> edited.requirePlace(table.schema(), table.name()));
        allViews.forEach(view -> edited.requirePlace(view.schema(), view.name()));
        edited.attachments.keySet().forEach(edited::requireSchema);
        return edited;
    }

    private static <K, V> Map<K, V> byKey(Collection<V> values, Function<V, K> key) {
        Map<K, V> map = new LinkedHashMap<>();
        values.forEach(value -> map.put(key.apply(value), value));
        return map;
    }

    /** The form in which two names that match are equal. */
    public static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    static RelationName fold(String schema, String name) {
        return new RelationName(fold(schema), fold(name));
    }

    public List<String> schemas() {
        return List.copyOf(schemas.values());
    }

    public List<TableDefinition> tables() {
        return tables.byId().values();
    }

    /** The ids of the tables that only one of two catalogs has, or that they define differently. */
    public List<Long> tablesChangedSince(Catalog earlier) {
        return tables.byId().differences(earlier.tables.byId());
    }

    /** The tables of a schema that have a key, an index or a constraint of some name. */
    public List<TableDefinition> tablesWithConstraint(String schema, String name) {
        return tables.byConstraint().find(fold(schema, name));
    }

    public List<ViewDefinition> views() {
        return List.copyOf(views.values());
    }

    public List<AttachmentDefinition> attachments() {
        return List.copyOf(attachments.values());
    }

    /** The database whose tables a schema shows, if it is not an ordinary schema. */
    public Optional<AttachmentDefinition> findAttachment(String schema) {
        return attachments.isEmpty() ? Optional.empty() : Optional.ofNullable(attachments.get(fold(schema)));
    }

    public TableDefinition table(long id) {
        return findTable(id)
                .orElseThrow(() -> new AsterismException(SqlState.UNDEFINED_TABLE, "the table no longer exists"));
    }

    /** A schema's name as it was spelled when it was made. */
    public Optional<String> findSchema(String name) {
        return Optional.ofNullable(schemas.get(fold(name)));
    }

    public Optional<TableDefinition> findTable(long id) {
        return Optional.ofNullable(tables.byId().get(id));
    }

    public Optional<TableDefinition> findTable(String schema, String name) {
        List<TableDefinition> found = tables.byName().find(fold(schema, name));
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    public Optional<ViewDefinition> findView(String schema, String name) {
        return Optional.ofNullable(views.get(fold(schema, name)));
    }

    /** The foreign keys that point at a table, enforced or not, its own included. */
    public List<Reference> referencesTo(long tableId) {
        List<Reference> references = new ArrayList<>();
        for (TableDefinition child : tables.byParent().find(tableId)) {
            for (ForeignKeyDefinition foreignKey : child.foreignKeys()) {
                if (foreignKey.parentTableId() == tableId) {
                    references.add(new Reference(child, foreignKey));
                }
            }
        }
        return references;
    }

    public Catalog withSchema(String name) {
        Map<String, String> changed = new LinkedHashMap<>(schemas);
        if (changed.put(fold(name), name) != null) {
            throw new AsterismException(SqlState.DUPLICATE_SCHEMA, "schema \"%s\" already exists".formatted(name));
        }
        return new Catalog(changed, tables, views, attachments);
    }

    /** Drops a schema, which must be empty. */
    public Catalog withoutSchema(String name) {
        requireSchema(name);
        if (Stream.concat(
                        tables().stream().map(TableDefinition::schema),
                        views().stream().map(ViewDefinition::schema))
                .map(Catalog::fold)
                .anyMatch(fold(name)::equals)) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop schema \"%s\" because it holds tables or views".formatted(name));
        }
        Map<String, String> changed = new LinkedHashMap<>(schemas);
        changed.remove(fold(name));
        return new Catalog(changed, tables, views, attachments);
    }

    /** Adds a table, or replaces the one with its id. Its schema must exist and its name must be free. */
    public Catalog withTable(TableDefinition table) {
        TableDefinition old = tables.byId().get(table.id());
        Tables changed =
                tables.without(table.id()).with(old == null ? table : table.reservingColumnIds(old.nextColumnId()));
        return new Catalog(schemas, changed, views, attachments).requirePlace(table.schema(), table.name());
    }

    public Catalog withoutTable(long id) {
        return new Catalog(schemas, tables.without(id), views, attachments);
    }

    /** Adds a view, or replaces the one with its name. Its schema must exist and no table may have its name. */
    public Catalog withView(ViewDefinition view) {
        Map<RelationName, ViewDefinition> changed = new LinkedHashMap<>(views);
        changed.put(fold(view.schema(), view.name()), view);
        return new Catalog(schemas, tables, changed, attachments).requirePlace(view.schema(), view.name());
    }

    public Catalog withoutView(String schema, String name) {
        Map<RelationName, ViewDefinition> changed = new LinkedHashMap<>(views);
        changed.remove(fold(schema, name));
        return new Catalog(schemas, tables, changed, attachments);
    }

    /** Replaces all the attachments. Each needs a schema of its name. Of two with one name, the later counts. */
    public Catalog withAttachments(Collection<AttachmentDefinition> all) {
        return edited(schemas(), List.of(), List.of(), views(), all);
    }

    /** Checks that a relation which this catalog has is in a schema, and alone with its name. */
    private Catalog requirePlace(String schema, String name) {
        requireSchema(schema);
        RelationName key = fold(schema, name);
        if (tables.byName().find(key).size() + (views.containsKey(key) ? 1 : 0) > 1) {
            throw new AsterismException(SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists".formatted(name));
        }
        return this;
    }

    private void requireSchema(String name) {
        if (!schemas.containsKey(fold(name))) {
            throw new AsterismException(SqlState.UNDEFINED_SCHEMA, "schema \"%s\" does not exist".formatted(name));
        }
    }
}
