package dev.asterism.storage.catalog;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every definition, as one immutable value. Names match without regard to case. Two snapshots hold the same instance
 * unless DDL came between them, so its identity can key a cache.
 */
public final class Catalog {
    public static final String DEFAULT_SCHEMA = "public";

    private final Map<String, String> schemas;
    private final Map<Long, TableDefinition> tables;
    private final Map<RelationName, ViewDefinition> views;
    private final Map<String, AttachmentDefinition> attachments;
    private final Map<RelationName, TableDefinition> tablesByName = new HashMap<>();
    private final Map<Long, List<Reference>> referencesByParent = new HashMap<>();

    /** A foreign key, with the table that declares it. */
    public record Reference(TableDefinition child, ForeignKeyDefinition foreignKey) {}

    private Catalog(
            Map<String, String> schemas,
            Map<Long, TableDefinition> tables,
            Map<RelationName, ViewDefinition> views,
            Map<String, AttachmentDefinition> attachments) {
        this.attachments = attachments;
        this.schemas = schemas;
        this.tables = tables;
        this.views = views;
        for (TableDefinition table : tables.values()) {
            RelationName name = fold(table.schema(), table.name());
            requireSchema(table.schema());
            if (tablesByName.put(name, table) != null || views.containsKey(name)) {
                throw new AsterismException(
                        SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists".formatted(table.name()));
            }
            for (ForeignKeyDefinition foreignKey : table.foreignKeys()) {
                referencesByParent
                        .computeIfAbsent(foreignKey.parentTableId(), id -> new ArrayList<>())
                        .add(new Reference(table, foreignKey));
            }
        }
        views.values().forEach(view -> requireSchema(view.schema()));
        attachments.keySet().forEach(this::requireSchema);
    }

    /** The default schema, and nothing in it. */
    public static Catalog empty() {
        return of(List.of(DEFAULT_SCHEMA), List.of(), List.of());
    }

    /** A whole catalog at once. Of two definitions of one schema, table id or view, the later counts. */
    public static Catalog of(
            Collection<String> schemas, Collection<TableDefinition> tables, Collection<ViewDefinition> views) {
        Map<String, String> schemasByName = new LinkedHashMap<>();
        schemas.forEach(schema -> schemasByName.put(fold(schema), schema));
        Map<Long, TableDefinition> tablesById = new LinkedHashMap<>();
        tables.forEach(table -> tablesById.put(table.id(), table));
        Map<RelationName, ViewDefinition> viewsByName = new LinkedHashMap<>();
        views.forEach(view -> viewsByName.put(fold(view.schema(), view.name()), view));
        return new Catalog(schemasByName, tablesById, viewsByName, Map.of());
    }

    /** The form in which two names that match are equal. */
    public static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    private static RelationName fold(String schema, String name) {
        return new RelationName(fold(schema), fold(name));
    }

    public List<String> schemas() {
        return List.copyOf(schemas.values());
    }

    public List<TableDefinition> tables() {
        return List.copyOf(tables.values());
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
        return Optional.ofNullable(tables.get(id));
    }

    public Optional<TableDefinition> findTable(String schema, String name) {
        return Optional.ofNullable(tablesByName.get(fold(schema, name)));
    }

    public Optional<ViewDefinition> findView(String schema, String name) {
        return Optional.ofNullable(views.get(fold(schema, name)));
    }

    /** The foreign keys that point at a table, enforced or not, its own included. */
    public List<Reference> referencesTo(long tableId) {
        return Collections.unmodifiableList(referencesByParent.getOrDefault(tableId, List.of()));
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
        if (Stream.concat(tablesByName.keySet().stream(), views.keySet().stream())
                .anyMatch(relation -> relation.schema().equals(fold(name)))) {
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
        TableDefinition old = tables.get(table.id());
        Map<Long, TableDefinition> changed = new LinkedHashMap<>(tables);
        changed.put(table.id(), old == null ? table : table.reservingColumnIds(old.nextColumnId()));
        return new Catalog(schemas, changed, views, attachments);
    }

    public Catalog withoutTable(long id) {
        Map<Long, TableDefinition> changed = new LinkedHashMap<>(tables);
        changed.remove(id);
        return new Catalog(schemas, changed, views, attachments);
    }

    /** Adds a view, or replaces the one with its name. Its schema must exist and no table may have its name. */
    public Catalog withView(ViewDefinition view) {
        Map<RelationName, ViewDefinition> changed = new LinkedHashMap<>(views);
        changed.put(fold(view.schema(), view.name()), view);
        return new Catalog(schemas, tables, changed, attachments);
    }

    public Catalog withoutView(String schema, String name) {
        Map<RelationName, ViewDefinition> changed = new LinkedHashMap<>(views);
        changed.remove(fold(schema, name));
        return new Catalog(schemas, tables, changed, attachments);
    }

    /** Replaces all the attachments. Each needs a schema of its name. Of two with one name, the later counts. */
    public Catalog withAttachments(Collection<AttachmentDefinition> all) {
        Map<String, AttachmentDefinition> changed = new LinkedHashMap<>();
        all.forEach(attachment -> changed.put(fold(attachment.name()), attachment));
        return new Catalog(schemas, tables, views, changed);
    }

    private void requireSchema(String name) {
        if (!schemas.containsKey(fold(name))) {
            throw new AsterismException(SqlState.UNDEFINED_SCHEMA, "schema \"%s\" does not exist".formatted(name));
        }
    }
}
