package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.constraint.CatalogRules;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Combines a transaction's DDL with what others committed since it began. Changes of one object conflict. */
final class CatalogMerge {
    private CatalogMerge() {}

    static Catalog merge(Catalog base, Catalog own, Catalog latest) {
        if (own.equals(base) || latest.equals(base)) {
            return own.equals(base) ? latest : own;
        }
        Stored.CatalogEdit edit = CatalogCodec.difference(base, own);
        for (Catalog side : List.of(base, own)) {
            side.schemas()
                    .forEach(name -> requireOneSide(
                            base,
                            own,
                            latest,
                            name,
                            each -> each.findSchema(name)
                                    .map(spelling -> List.of(spelling, each.findAttachment(name)))));
            for (long id : own.tablesChangedSince(base)) {
                side.findTable(id)
                        .ifPresent(
                                table -> requireOneSide(base, own, latest, table.name(), each -> each.findTable(id)));
            }
            for (long id : own.objectsChangedSince(base)) {
                side.findObject(id)
                        .ifPresent(object ->
                                requireOneSide(base, own, latest, object.name(), each -> each.findObject(id)));
            }
            for (ViewDefinition view : side.views()) {
                requireOneSide(base, own, latest, view.name(), each -> each.findView(view.schema(), view.name()));
            }
        }
        Catalog merged;
        try {
            merged = CatalogCodec.apply(latest, edit);
            CatalogRules.check(latest, merged);
        } catch (AsterismException e) {
            throw Conflicts.of(e);
        }
        requireOwnKeyNames(base, own, merged);
        requireSameDependencies(base, own, merged);
        requireSameDependencies(base, latest, merged);
        merged = merged.withoutStalePermissions();
        requireOwnPermissions(base.permissions(), own.permissions(), latest.permissions(), merged.permissions());
        return merged;
    }

    /** Neither side may change what the other did, or name a role that the other dropped. */
    private static void requireOwnPermissions(
            Permissions base, Permissions own, Permissions latest, Permissions merged) {
        if (!Collections.disjoint(own.protectionsChangedSince(base), latest.protectionsChangedSince(base))
                || !Collections.disjoint(own.rolesChangedSince(base), latest.rolesChangedSince(base))) {
            throw Conflicts.permissions();
        }
        List<String> dropped = merged.rolesChangedSince(base).stream()
                .filter(name -> merged.findRole(name).isEmpty())
                .toList();
        if (!dropped.isEmpty() && !Collections.disjoint(dropped, merged.namedRoles())) {
            throw Conflicts.permissions();
        }
    }

    private static void requireOneSide(
            Catalog base, Catalog own, Catalog latest, String name, Function<Catalog, Optional<?>> find) {
        Optional<?> before = find.apply(base);
        if (!find.apply(own).equals(before) && !find.apply(latest).equals(before)) {
            throw Conflicts.definition(name);
        }
    }

    /** The name of a key or an index stands for one in its schema. */
    private static void requireOwnKeyNames(Catalog base, Catalog own, Catalog merged) {
        for (long id : own.tablesChangedSince(base)) {
            own.findTable(id).ifPresent(table -> {
                for (KeyDefinition key : table.keys()) {
                    if (merged.tablesWithConstraint(table.schema(), key.name()).stream()
                            .anyMatch(other -> other.id() != id && other.hasKeyNamed(key.name()))) {
                        throw Conflicts.name(key.name());
                    }
                }
            });
        }
    }

    /** What one side defined must still find what it was made from, under the same name. */
    private static void requireSameDependencies(Catalog base, Catalog side, Catalog merged) {
        for (Identified defined : side.definedSince(base)) {
            for (long id : defined.uses()) {
                Optional<Identified> used = side.find(id);
                if (!used.map(CatalogMerge::outline).equals(merged.find(id).map(CatalogMerge::outline))) {
                    throw Conflicts.definition(used.orElse(defined).name());
                }
            }
            for (RelationName used :
                    defined instanceof ViewDefinition view ? view.dependencies() : List.<RelationName>of()) {
                if (!side.findRelation(used)
                                .map(CatalogMerge::outline)
                                .equals(merged.findRelation(used).map(CatalogMerge::outline))
                        || !side.findAttachment(used.schema()).equals(merged.findAttachment(used.schema()))) {
                    throw Conflicts.definition(used.name());
                }
            }
        }
    }

    /** What others rely on. A view's sources count, since two views that are each replaced to read the other keep their columns. */
    private static List<?> outline(Identified used) {
        Object shape = used instanceof TableDefinition table
                ? table.columns()
                : used instanceof ViewDefinition view
                        ? List.of(view.columns(), view.dependencies())
                        : ((NamedObject) used).definition();
        return List.of(used.id(), used.schema(), used.name(), shape);
    }
}
