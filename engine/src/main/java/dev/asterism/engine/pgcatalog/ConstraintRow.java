package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.system.ConstraintViews;
import dev.asterism.engine.system.Focus;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_constraint}. It has one of a key, a foreign key and a check.
 *
 * @param whole its table or its domain
 */
record ConstraintRow(
        long oid,
        Identified whole,
        String name,
        @Nullable KeyDefinition key,
        @Nullable ForeignKeyDefinition foreignKey,
        @Nullable CheckDefinition check) {
    static Stream<ConstraintRow> all(Reader reader, Focus focus) {
        return reader.objects(focus).flatMap(object -> of(reader, object));
    }

    static Stream<ConstraintRow> of(Reader reader, Identified whole) {
        ToLongFunction<String> oids = name -> reader.oid(PartOids.Kind.CONSTRAINT, whole, name);
        List<ConstraintRow> rows = new ArrayList<>();
        List<CheckDefinition> checks = List.of();
        if (whole instanceof TableDefinition table) {
            table.keys().stream()
                    .filter(KeyDefinition::isConstraint)
                    .forEach(key -> rows.add(
                            new ConstraintRow(oids.applyAsLong(key.name()), whole, key.name(), key, null, null)));
            table.foreignKeys()
                    .forEach(key -> rows.add(
                            new ConstraintRow(oids.applyAsLong(key.name()), whole, key.name(), null, key, null)));
            checks = table.checks();
        } else if (whole instanceof NamedObject type && type.definition() instanceof TypeDefinition) {
            checks = UserTypes.rules(type).checks();
        }
        checks.forEach(check ->
                rows.add(new ConstraintRow(oids.applyAsLong(check.name()), whole, check.name(), null, null, check)));
        return rows.stream();
    }

    /** The letter in {@code contype}. */
    String type() {
        return key != null
                ? (key.kind() == KeyDefinition.Kind.PRIMARY_KEY ? "p" : "u")
                : foreignKey != null ? "f" : "c";
    }

    /** None for a domain. */
    List<ColumnDefinition> columnsOfWhole() {
        return whole instanceof TableDefinition table ? table.columns() : List.of();
    }

    /** The oid of a key's index, or of the index that a foreign key refers to; else 0. */
    long indexOid(Reader reader) {
        if (foreignKey != null) {
            TableDefinition parent = reader.whole().table(foreignKey.parentTableId());
            return reader.oid(
                    PartOids.Kind.INDEX,
                    parent,
                    ConstraintViews.parentKey(foreignKey, parent).name());
        }
        return key == null ? 0 : reader.oid(PartOids.Kind.INDEX, whole, name);
    }
}
