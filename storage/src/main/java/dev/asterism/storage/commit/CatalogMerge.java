package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.constraint.CatalogRules;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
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
        return merged;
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

    /** A view that one side made must still find what it was made from. */
    private static void requireSameDependencies(Catalog base, Catalog side, Catalog merged) {
        for (ViewDefinition view : side.views()) {
            if (!base.findView(view.schema(), view.name()).equals(Optional.of(view))) {
                for (RelationName used : view.dependencies()) {
                    // Two views that are each replaced to read the other keep their columns.
                    if (!columnsOf(side, used).equals(columnsOf(merged, used))
                            || !side.findAttachment(used.schema()).equals(merged.findAttachment(used.schema()))
                            || !sourcesOf(side, used).equals(sourcesOf(merged, used))) {
                        throw Conflicts.definition(used.name());
                    }
                }
            }
        }
    }

    private static Optional<List<RelationName>> sourcesOf(Catalog catalog, RelationName name) {
        return catalog.findView(name.schema(), name.name()).map(ViewDefinition::dependencies);
    }

    private static Optional<List<ColumnDefinition>> columnsOf(Catalog catalog, RelationName name) {
        return catalog.findTable(name.schema(), name.name())
                .map(TableDefinition::columns)
                .or(() -> catalog.findView(name.schema(), name.name()).map(ViewDefinition::columns));
    }
}
