package dev.asterism.storage.catalog;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Securable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every definition, as one immutable value. Names match without regard to case. Two snapshots hold the same instance
 * unless DDL came between them, so its identity can key a cache.
 */
public final class Catalog {
    public static final String DEFAULT_SCHEMA = "public";

    private final Map<String, String> schemas;
    private final Tables tables;
    private final Map<RelationName, ViewDefinition> views;
    private final NamedObjects objects;
    private final Map<String, AttachmentDefinition> attachments;
    private final Permissions permissions;
    private volatile @Nullable Map<Long, ViewDefinition> viewsById;

    /** A foreign key, with the table that declares it. */
    public record Reference(TableDefinition child, ForeignKeyDefinition foreignKey) {}

    private Catalog(
            Map<String, String> schemas,
            Tables tables,
            Map<RelationName, ViewDefinition> views,
            NamedObjects objects,
            Map<String, AttachmentDefinition> attachments,
            Permissions permissions) {
        this.schemas = schemas;
        this.tables = tables;
        this.views = views;
        this.objects = objects;
        this.attachments = attachments;
        this.permissions = permissions;
    }

    /** The default schema, and nothing in it. */
    public static Catalog empty() {
        return of(List.of(DEFAULT_SCHEMA), List.of(), List.of());
    }

    /** A whole catalog at once. Of two definitions of one schema, table id or view, the later counts. */
    public static Catalog of(
            Collection<String> schemas, Collection<TableDefinition> tables, Collection<ViewDefinition> views) {
        return new Catalog(Map.of(), Tables.NONE, Map.of(), NamedObjects.NONE, Map.of(), Permissions.NONE)
                .edited(schemas, List.of(), tables, views, List.of());
    }

    /** Many changes at once, checked together: some tables dropped, some added or replaced, and all else given whole. */
    public Catalog edited(
            Collection<String> allSchemas,
            Collection<Long> droppedTables,
            Collection<TableDefinition> changedTables,
            Collection<ViewDefinition> allViews,
            Collection<AttachmentDefinition> allAttachments) {
        return edited(allSchemas, droppedTables, changedTables, List.of(), allViews, allAttachments);
    }

    /** The same, for named objects too. The dropped ids are those of tables and objects, and no part goes unless it is named. */
    public Catalog edited(
            Collection<String> allSchemas,
            Collection<Long> dropped,
            Collection<TableDefinition> changedTables,
            Collection<NamedObject> changedObjects,
            Collection<ViewDefinition> allViews,
            Collection<AttachmentDefinition> allAttachments) {
        Tables changed = tables;
        NamedObjects named = objects;
        for (long id : dropped) {
            changed = changed.without(id);
            named = named.without(id);
        }
        for (NamedObject object : changedObjects) {
            named = named.with(object);
        }
        for (TableDefinition table : changedTables) {
            changed = changed.without(table.id()).with(table);
        }
        Catalog edited = new Catalog(
                byKey(allSchemas, Catalog::fold),
                changed,
                byKey(allViews, view -> fold(view.schema(), view.name())),
                named,
                byKey(allAttachments, attachment -> fold(attachment.name())),
                permissions);
        boolean keepsSchemas = edited.schemas.keySet().containsAll(schemas.keySet());
        (keepsSchemas ? changedTables : edited.tables())
                .forEach(table -> edited.requirePlace(table.schema(), table.name()));
        (keepsSchemas ? changedObjects : edited.objects()).forEach(edited::requirePlace);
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

    /** The same, and then the materialized views that have an index of that name, as {@link Materialization#indexed} gives them. */
    public Stream<TableDefinition> relationsWithConstraint(String schema, String name) {
        return Stream.concat(
                tablesWithConstraint(schema, name).stream(),
                views.values().stream()
                        .flatMap(view -> Materialization.indexed(view, this).stream())
                        .filter(view ->
                                view.hasKeyNamed(name) && fold(view.schema()).equals(fold(schema))));
    }

    public List<ViewDefinition> views() {
        return List.copyOf(views.values());
    }

    public List<NamedObject> objects() {
        return objects.byId().values();
    }

    public List<NamedObject> objects(Class<? extends ObjectDefinition> kind) {
        return ofKind(kind, objects());
    }

    /** The ids of the named objects that only one of two catalogs has, or that they define differently. */
    public List<Long> objectsChangedSince(Catalog earlier) {
        return objects.byId().differences(earlier.objects.byId());
    }

    public Optional<NamedObject> findObject(long id) {
        return Optional.ofNullable(objects.byId().get(id));
    }

    /** The objects of one kind that have a name. Only functions may be several. */
    public List<NamedObject> findObjects(Class<? extends ObjectDefinition> kind, String schema, String name) {
        return ofKind(kind, objects.byName().find(fold(schema, name)));
    }

    private static List<NamedObject> ofKind(Class<? extends ObjectDefinition> kind, List<NamedObject> all) {
        return all.stream()
                .filter(object -> kind.isInstance(object.definition()))
                .toList();
    }

    /** The objects that are dropped with a table, one of its columns, a view or another object. */
    public List<NamedObject> partsOf(long id) {
        return objects.byWhole().find(id);
    }

    /** The table, view or named object with an id. */
    public Optional<Identified> find(long id) {
        return findTable(id)
                .<Identified>map(table -> table)
                .or(() -> findObject(id))
                .or(() -> Optional.ofNullable(viewsById().get(id)));
    }

    /** Made when it is first needed. Threads that race make equal ones. */
    private Map<Long, ViewDefinition> viewsById() {
        Map<Long, ViewDefinition> known = viewsById;
        if (known == null) {
            known = byKey(views.values(), ViewDefinition::id);
            viewsById = known;
        }
        return known;
    }

    /** The table or view with a name. */
    public Optional<Identified> findRelation(RelationName name) {
        return findTable(name.schema(), name.name())
                .<Identified>map(table -> table)
                .or(() -> findView(name.schema(), name.name()));
    }

    /** Every table, view and named object. */
    public Stream<Identified> all() {
        return Stream.of(tables(), views(), objects()).flatMap(List::stream);
    }

    /** The tables, views and named objects that an earlier catalog lacks, or defines differently. */
    public List<Identified> definedSince(Catalog earlier) {
        List<Identified> defined = new ArrayList<>();
        tablesChangedSince(earlier).forEach(id -> findTable(id).ifPresent(defined::add));
        objectsChangedSince(earlier).forEach(id -> findObject(id).ifPresent(defined::add));
        views.forEach((name, view) -> {
            if (!view.equals(earlier.views.get(name))) {
                defined.add(view);
            }
        });
        return defined;
    }

    public Permissions permissions() {
        return permissions;
    }

    public Catalog withPermissions(Permissions changed) {
        return changed.equals(permissions) ? this : new Catalog(schemas, tables, views, objects, attachments, changed);
    }

    /** Forgets the owners, grants and policies of what has been dropped. */
    public Catalog withoutStalePermissions() {
        return withPermissions(permissions.within(this));
    }

    /** A schema, or the attached database that it shows. */
    public Securable securable(String schema) {
        return new Securable(
                findAttachment(schema).isPresent() ? Securable.Kind.ATTACHED_DATABASE : Securable.Kind.SCHEMA,
                0,
                fold(schema));
    }

    /** Whether an object exists. An attached table does for as long as its database is attached. */
    public boolean holds(Securable object) {
        return switch (object.kind()) {
            case DATABASE -> true;
            case SCHEMA, ATTACHED_DATABASE ->
                schemas.containsKey(object.name()) && securable(object.name()).equals(object);
            case ATTACHED_TABLE -> holds(object.attachedDatabase());
            case TABLE, SEQUENCE, FUNCTION, TYPE -> find(object.id()).isPresent();
        };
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
        return new Catalog(changed, tables, views, objects, attachments, permissions);
    }

    /** Drops a schema, which must be empty. */
    public Catalog withoutSchema(String name) {
        requireSchema(name);
        all().filter(held -> fold(held.schema()).equals(fold(name))).findFirst().ifPresent(held -> {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop schema \"%s\" because it holds %s".formatted(name, held.describe()));
        });
        Map<String, String> changed = new LinkedHashMap<>(schemas);
        changed.remove(fold(name));
        return new Catalog(changed, tables, views, objects, attachments, permissions);
    }

    /** Adds a table, or replaces the one with its id. Its schema must exist and its name must be free. */
    public Catalog withTable(TableDefinition table) {
        TableDefinition old = tables.byId().get(table.id());
        Tables changed =
                tables.without(table.id()).with(old == null ? table : table.reservingColumnIds(old.nextColumnId()));
        NamedObjects kept = objects.withoutParts(
                table.id(), whole -> whole.columnId() != null && table.position(whole.columnId()) < 0);
        return new Catalog(schemas, changed, views, kept, attachments, permissions)
                .requirePlace(table.schema(), table.name());
    }

    /** Without the tables that hold materialized views' rows, for listings. */
    public Catalog withoutHiddenTables() {
        Catalog rest = this;
        for (NamedObject part : objects(Materialization.class)) {
            rest = rest.withoutTable(part.as(Materialization.class).tableId());
        }
        return rest;
    }

    public Catalog withoutTable(long id) {
        return new Catalog(
                schemas, tables.without(id), views, objects.withoutParts(id, any -> true), attachments, permissions);
    }

    /** Adds a view, or replaces the one with its name or its id. Its schema must exist and no table may have its name. */
    public Catalog withView(ViewDefinition view) {
        Map<RelationName, ViewDefinition> changed = new LinkedHashMap<>(views);
        RelationName key = fold(view.schema(), view.name());
        if (view.id() != ViewDefinition.NO_ID && !changed.containsKey(key)) {
            changed.values().removeIf(old -> old.id() == view.id());
        }
        changed.put(key, view);
        return new Catalog(schemas, tables, changed, objects, attachments, permissions)
                .requirePlace(view.schema(), view.name());
    }

    public Catalog withoutView(String schema, String name) {
        Map<RelationName, ViewDefinition> changed = new LinkedHashMap<>(views);
        ViewDefinition old = changed.remove(fold(schema, name));
        Tables kept = Optional.ofNullable(old)
                .flatMap(view -> Materialization.of(view.id(), this))
                .filter(part -> !part.isRollup())
                .map(part -> tables.without(part.tableId()))
                .orElse(tables);
        return new Catalog(
                schemas,
                kept,
                changed,
                old == null ? objects : objects.withoutParts(old.id(), any -> true),
                attachments,
                permissions);
    }

    /** Adds a named object, or replaces the one with its id. Its schema must exist and its name must be free. */
    public Catalog withObject(NamedObject object) {
        return new Catalog(schemas, tables, views, objects.with(object), attachments, permissions).requirePlace(object);
    }

    /** Adds or replaces a definition of any kind. */
    public Catalog with(Identified defined) {
        return defined instanceof TableDefinition table
                ? withTable(table)
                : defined instanceof ViewDefinition view ? withView(view) : withObject((NamedObject) defined);
    }

    public Catalog without(Identified defined) {
        return defined instanceof TableDefinition
                ? withoutTable(defined.id())
                : defined instanceof ViewDefinition
                        ? withoutView(defined.schema(), defined.name())
                        : withoutObject(defined.id());
    }

    /** The identity column that a sequence numbers, if it is such a one. */
    public Optional<ColumnDefinition> identityColumnOf(NamedObject sequence) {
        return Optional.ofNullable(sequence.partOf()).flatMap(whole -> findTable(whole.id())).stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.identity() != null && column.identity().sequenceId() == sequence.id())
                .findFirst();
    }

    public Catalog withoutObject(long id) {
        return new Catalog(
                schemas, tables, views, objects.without(id).withoutParts(id, any -> true), attachments, permissions);
    }

    /** Replaces all the attachments. Each needs a schema of its name. Of two with one name, the later counts. */
    public Catalog withAttachments(Collection<AttachmentDefinition> all) {
        return edited(schemas(), List.of(), List.of(), views(), all);
    }

    /** Checks that a relation which this catalog has is in a schema, and alone with its name. */
    private Catalog requirePlace(String schema, String name) {
        if (!schema.equals(NamedObject.NO_SCHEMA)) {
            requireSchema(schema);
        }
        if (countRelations(schema, name) > 1) {
            throw new AsterismException(SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists".formatted(name));
        }
        return this;
    }

    /** Whether a table, a view or a sequence has a name. */
    public boolean hasRelation(String schema, String name) {
        return countRelations(schema, name) > 0;
    }

    private long countRelations(String schema, String name) {
        RelationName key = fold(schema, name);
        return tables.byName().find(key).size()
                + (views.containsKey(key) ? 1 : 0)
                + objects.byName().find(key).stream()
                        .filter(object -> object.definition().isRelation())
                        .count();
    }

    private Catalog requirePlace(NamedObject object) {
        if (object.definition().isRelation()) {
            return requirePlace(object.schema(), object.name());
        }
        if (!object.schema().equals(NamedObject.NO_SCHEMA)) {
            requireSchema(object.schema());
        }
        for (NamedObject other : objects.byName().find(fold(object.schema(), object.name()))) {
            if (other.id() != object.id() && object.definition().clashesWith(other.definition())) {
                throw new AsterismException(SqlState.DUPLICATE_OBJECT, other.describe() + " already exists");
            }
        }
        return this;
    }

    private void requireSchema(String name) {
        if (!schemas.containsKey(fold(name))) {
            throw new AsterismException(SqlState.UNDEFINED_SCHEMA, "schema \"%s\" does not exist".formatted(name));
        }
    }
}
