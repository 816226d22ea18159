package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Names;
import dev.asterism.planner.StoredQueries;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What depends on tables, views and named objects: the queries and expressions that name them, and foreign keys. */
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

    /** The views, functions and tables whose own texts name one of some things. */
    public static List<Identified> usersOf(Catalog catalog, List<? extends Identified> used) {
        Set<Long> ids = used.stream().map(Identified::id).collect(Collectors.toSet());
        Set<RelationName> names = used.stream()
                .filter(each -> !(each instanceof NamedObject))
                .map(each -> folded(nameOf(each)))
                .collect(Collectors.toSet());
        // A table's texts name no table or view.
        Stream<Identified> candidates = names.size() < used.size()
                ? catalog.all()
                : Stream.concat(catalog.views().stream(), catalog.objects().stream());
        return candidates
                .filter(user -> user.uses().stream().anyMatch(ids::contains)
                        || (user instanceof ViewDefinition view
                                && view.dependencies().stream()
                                        .map(Dependencies::folded)
                                        .anyMatch(names::contains)))
                .toList();
    }

    /** The views and functions whose own queries read a table, each after those that it depends on. */
    static List<Identified> readersInOrder(Catalog catalog, TableDefinition table) {
        Map<Long, Integer> distance = new HashMap<>();
        List<Identified> direct = usersOf(catalog, List.of(table));
        List<Identified> layer = direct;
        for (int steps = 0; !layer.isEmpty() && steps <= distance.size(); steps++) {
            for (Identified user : layer) {
                distance.put(user.id(), steps);
            }
            layer = usersOf(catalog, layer);
        }
        return direct.stream()
                .filter(StoredQueries::isOne)
                .sorted(Comparator.comparing(user -> distance.getOrDefault(user.id(), 0)))
                .toList();
    }

    /** Drops some things together, with their parts and whatever else depends on them. */
    public static Catalog drop(Catalog catalog, List<? extends Identified> dropped, Cascade cascade) {
        Catalog rest = catalog;
        for (Identified each : dropped) {
            rest = rest.without(each);
        }
        return withoutDependents(catalog, rest, cascade);
    }

    /** Drops what depends on the things that a change has removed. */
    static Catalog withoutDependents(Catalog before, Catalog after, Cascade cascade) {
        Catalog rest = after;
        for (Identified gone : before.definedSince(after)) {
            if (after.find(gone.id()).isPresent()) {
                continue;
            }
            for (Identified user : usersOf(rest, List.of(gone))) {
                if (user instanceof TableDefinition table) {
                    rest = rest.withTable(withoutUsesOf(gone, rest.table(table.id()), cascade));
                } else if (rest.find(user.id()).isPresent()) {
                    cascade.to(gone.name(), user.describe());
                    rest = rest.without(user);
                }
            }
            rest = withoutReferences(rest, gone, cascade);
        }
        return rest.equals(after) ? after : withoutDependents(after, rest, cascade);
    }

    /** A table without the defaults, checks and indexes that name something. */
    private static TableDefinition withoutUsesOf(Identified gone, TableDefinition table, Cascade cascade) {
        TableDefinition rest = table;
        for (ColumnDefinition column : table.columns()) {
            if (column.uses().contains(gone.id())) {
                String name = "column \"%s\" of %s".formatted(column.name(), table.describe());
                if (column.generatedSql() != null) {
                    throw new AsterismException(
                            SqlState.DEPENDENT_OBJECTS_EXIST,
                            "cannot drop \"%s\" because the generated %s depends on it; drop that first"
                                    .formatted(gone.name(), name));
                }
                cascade.to(gone.name(), "the default of " + name);
                rest = rest.withColumn(column.withDefaultSql(null).withUses(List.of()));
            }
        }
        List<CheckDefinition> checks = new ArrayList<>(table.checks());
        for (CheckDefinition check : table.checks()) {
            if (check.uses().contains(gone.id())) {
                cascade.to(gone.name(), "constraint \"%s\" of %s".formatted(check.name(), table.describe()));
                checks.remove(check);
            }
        }
        List<KeyDefinition> keys = new ArrayList<>(table.keys());
        for (KeyDefinition key : table.keys()) {
            if (key.partial() != null && key.partial().uses().contains(gone.id())) {
                cascade.to(gone.name(), "index \"%s\"".formatted(key.name()));
                keys.remove(key);
            }
        }
        return rest.withChecks(checks).withKeys(keys);
    }

    /** Drops the views that read the tables of an attached database. */
    public static Catalog withoutViewsOfSchema(Catalog catalog, String schema, Cascade cascade) {
        List<ViewDefinition> views = new ArrayList<>();
        for (ViewDefinition view : catalog.views()) {
            view.dependencies().stream()
                    .filter(used -> Names.same(used.schema(), schema))
                    .findFirst()
                    .ifPresent(used -> {
                        cascade.to(used.name(), view.describe());
                        views.add(view);
                    });
        }
        return drop(catalog, views, cascade);
    }

    /** Stores a table that has lost a key. The stars and foreign keys that needed it depend on it. */
    public static Catalog withFewerKeys(Catalog catalog, TableDefinition table, String dropped, Cascade cascade) {
        Catalog rest = withoutDependents(catalog, catalog.withTable(table), cascade);
        for (ViewDefinition view : rest.views()) {
            if (view.star() != null && view.star().missesKeyOf(table)) {
                cascade.to(dropped, view.describe());
                rest = drop(rest, List.of(view), cascade);
            }
        }
        for (Catalog.Reference reference : rest.referencesTo(table.id())) {
            ForeignKeyDefinition foreignKey = reference.foreignKey();
            if (TableBuilder.keysOn(table, foreignKey.parentColumnIds()).stream()
                    .noneMatch(key -> key.enforced() || !foreignKey.enforced())) {
                cascade.to(dropped, describe(reference));
                TableDefinition child = rest.table(reference.child().id());
                rest = rest.withTable(child.withForeignKeys(child.foreignKeys().stream()
                        .filter(key -> !key.equals(foreignKey))
                        .toList()));
            }
        }
        return rest;
    }

    /** Refuses to drop a schema that holds a star, or one of a star's tables. */
    public static void requireNoStar(Catalog catalog, String schema, Cascade cascade) {
        for (ViewDefinition view : catalog.views()) {
            if (view.star() != null
                    && (Names.same(view.schema(), schema)
                            || view.dependencies().stream().anyMatch(used -> Names.same(used.schema(), schema)))) {
                cascade.to(schema, view.describe());
            }
        }
    }

    public static RelationName nameOf(Identified named) {
        return new RelationName(named.schema(), named.name());
    }

    private static RelationName folded(RelationName name) {
        return new RelationName(Catalog.fold(name.schema()), Catalog.fold(name.name()));
    }

    public static boolean same(RelationName name, RelationName other) {
        return Names.same(name.schema(), other.schema()) && Names.same(name.name(), other.name());
    }

    private static Catalog withoutReferences(Catalog catalog, Identified parent, Cascade cascade) {
        long parentId = parent.id();
        Catalog rest = catalog;
        for (Catalog.Reference reference : catalog.referencesTo(parentId)) {
            TableDefinition child = rest.table(reference.child().id());
            cascade.to(parent.name(), describe(reference));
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
}
