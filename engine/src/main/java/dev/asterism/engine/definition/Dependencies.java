package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Names;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What depends on tables and views: the views that read them, and the foreign keys that refer to them. */
public final class Dependencies {
    private Dependencies() {}

    /** The views that read a relation, directly or through other views; nearest first. */
    public static List<ViewDefinition> viewsOn(Catalog catalog, RelationName relation) {
        Set<ViewDefinition> found = new LinkedHashSet<>();
        Deque<RelationName> pending = new ArrayDeque<>(List.of(relation));
        while (!pending.isEmpty()) {
            RelationName next = pending.remove();
            for (ViewDefinition view : catalog.views()) {
                if (view.dependencies().stream().anyMatch(used -> same(used, next)) && found.add(view)) {
                    pending.add(nameOf(view));
                }
            }
        }
        return List.copyOf(found);
    }

    /** Drops tables and views together. Whatever else depends on them goes too with {@code cascade}, or is an error. */
    public static Catalog drop(Catalog catalog, List<RelationName> relations, boolean cascade) {
        Catalog rest = catalog;
        for (RelationName relation : relations) {
            Optional<TableDefinition> table = rest.findTable(relation.schema(), relation.name());
            rest = table.isPresent()
                    ? rest.withoutTable(table.get().id())
                    : rest.withoutView(relation.schema(), relation.name());
        }
        for (RelationName relation : relations) {
            for (ViewDefinition view : viewsOn(rest, relation)) {
                requireCascade(cascade, relation.name(), view.describe());
                rest = rest.withoutView(view.schema(), view.name());
            }
            Optional<TableDefinition> table = catalog.findTable(relation.schema(), relation.name());
            if (table.isPresent()) {
                rest = withoutReferences(rest, table.get().id(), relation, cascade);
            }
        }
        return rest;
    }

    /** Stores a table that has lost a key. The stars and foreign keys that needed it go too with {@code cascade}, or are an error. */
    public static Catalog withFewerKeys(Catalog catalog, TableDefinition table, String dropped, boolean cascade) {
        Catalog rest = catalog.withTable(table);
        for (ViewDefinition view : catalog.views()) {
            if (view.star() != null && view.star().missesKeyOf(table)) {
                requireCascade(cascade, dropped, view.describe());
                rest = drop(rest, List.of(nameOf(view)), true);
            }
        }
        for (Catalog.Reference reference : rest.referencesTo(table.id())) {
            ForeignKeyDefinition foreignKey = reference.foreignKey();
            if (TableBuilder.keysOn(table, foreignKey.parentColumnIds()).stream()
                    .noneMatch(key -> key.enforced() || !foreignKey.enforced())) {
                requireCascade(cascade, dropped, describe(reference));
                TableDefinition child = rest.table(reference.child().id());
                rest = rest.withTable(child.withForeignKeys(child.foreignKeys().stream()
                        .filter(key -> !key.equals(foreignKey))
                        .toList()));
            }
        }
        return rest;
    }

    /** Refuses to drop a schema that holds a star, or one of a star's tables. */
    public static void requireNoStar(Catalog catalog, String schema) {
        for (ViewDefinition view : catalog.views()) {
            if (view.star() != null
                    && (Names.same(view.schema(), schema)
                            || view.dependencies().stream().anyMatch(used -> Names.same(used.schema(), schema)))) {
                requireCascade(false, schema, view.describe());
            }
        }
    }

    public static RelationName nameOf(ViewDefinition view) {
        return new RelationName(view.schema(), view.name());
    }

    public static RelationName nameOf(TableDefinition table) {
        return new RelationName(table.schema(), table.name());
    }

    public static boolean same(RelationName name, RelationName other) {
        return Names.same(name.schema(), other.schema()) && Names.same(name.name(), other.name());
    }

    private static Catalog withoutReferences(Catalog catalog, long parentId, RelationName parent, boolean cascade) {
        Catalog rest = catalog;
        for (Catalog.Reference reference : catalog.referencesTo(parentId)) {
            TableDefinition child = rest.table(reference.child().id());
            requireCascade(cascade, parent.name(), describe(reference));
            rest = rest.withTable(child.withForeignKeys(child.foreignKeys().stream()
                    .filter(key -> key.parentTableId() != parentId)
                    .toList()));
        }
        return rest;
    }

    private static String describe(Catalog.Reference reference) {
        return "foreign key \"%s\" of table \"%s\""
                .formatted(reference.foreignKey().name(), reference.child().name());
    }

    static void requireCascade(boolean cascade, String dropped, String dependent) {
        if (!cascade) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop \"%s\" because %s depends on it; add CASCADE to drop that too"
                            .formatted(dropped, dependent));
        }
    }
}
