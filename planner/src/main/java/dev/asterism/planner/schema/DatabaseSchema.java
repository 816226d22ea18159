package dev.asterism.planner.schema;

import com.google.common.collect.Maps;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.syntax.Names;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as a Calcite schema, as one session sees it. Its subschemas are the catalog's schemas, the system's, and the
 * attached databases, which have subschemas of their own. Nothing is read until it is asked for.
 */
public final class DatabaseSchema extends AbstractSchema {
    private final Directory<Table> tables;
    private final Directory<Schema> schemas;

    private DatabaseSchema(Directory<Table> tables, Directory<Schema> schemas) {
        this.tables = tables;
        this.schemas = schemas;
    }

    /** The root. Of the catalog's schemas it has those that pass a test. */
    static Schema of(Snapshot snapshot, Predicate<String> visible, SystemTables systemTables, AttachedTables attached) {
        Catalog catalog = snapshot.catalog();
        Function<String, Optional<Named<Schema>>> find = name -> catalog.findSchema(name)
                .filter(visible)
                .map(found -> new Named<>(
                        found,
                        catalog.findAttachment(found).isPresent()
                                ? attached(found, null, attached, catalog)
                                : stored(found, snapshot)))
                .or(() -> systemTables.schemas().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .map(found -> new Named<>(found, system(found, systemTables, catalog))));
        return new DatabaseSchema(
                Directory.empty(),
                new Directory<>(
                        find,
                        () -> Stream.concat(
                                catalog.schemas().stream().filter(visible), systemTables.schemas().stream())));
    }

    private static Schema stored(String schema, Snapshot snapshot) {
        Catalog catalog = snapshot.catalog();
        return new DatabaseSchema(
                tables(
                        catalog,
                        name -> catalog.findTable(schema, name)
                                .<NamedRelation>map(table -> new StoredTable(table, snapshot.data(table.id())))
                                .or(() -> catalog.findView(schema, name).map(StoredView::new)),
                        () -> Stream.concat(
                                catalog.tables().stream()
                                        .filter(table -> Names.same(table.schema(), schema))
                                        .map(TableDefinition::name),
                                catalog.views().stream()
                                        .filter(view -> Names.same(view.schema(), schema))
                                        .map(ViewDefinition::name))),
                Directory.empty());
    }

    private static Schema system(String schema, SystemTables all, Catalog catalog) {
        return new DatabaseSchema(
                tables(
                        catalog,
                        name -> Optional.ofNullable(all.in(schema).get(Catalog.fold(name))),
                        () -> all.in(schema).keySet().stream()),
                Directory.empty());
    }

    /** Only the other database knows its names, and it is asked for one table at a time. So this lists none. */
    private static Schema attached(String database, @Nullable String schema, AttachedTables attached, Catalog catalog) {
        return new DatabaseSchema(
                tables(catalog, name -> attached.find(new AttachedRead.Name(database, schema, name)), Stream::empty),
                schema != null
                        ? Directory.empty()
                        : new Directory<>(
                                name -> Optional.of(new Named<>(name, attached(database, name, attached, catalog))),
                                Stream::empty));
    }

    private static Directory<Table> tables(
            Catalog catalog, Function<String, Optional<? extends NamedRelation>> find, Supplier<Stream<String>> names) {
        return new Directory<>(
                name -> find.apply(name)
                        .map(found -> new Named<>(found.fullName().name(), new CalciteTable(found, catalog))),
                names);
    }

    @Override
    public Lookup<Table> tables() {
        return tables;
    }

    @Override
    public Lookup<Schema> subSchemas() {
        return schemas;
    }

    @Override
    public boolean isMutable() {
        return false;
    }

    @Override
    protected Map<String, Table> getTableMap() {
        return tables.toMap();
    }

    @Override
    protected Map<String, Schema> getSubSchemaMap() {
        return schemas.toMap();
    }

    /** Things by their names, which never differ in case alone. */
    private record Directory<T>(Function<String, Optional<Named<T>>> find, Supplier<Stream<String>> names)
            implements Lookup<T> {
        static <T> Directory<T> empty() {
            return new Directory<>(name -> Optional.empty(), Stream::empty);
        }

        @Override
        public @Nullable T get(String name) {
            return find.apply(name)
                    .filter(found -> found.name().equals(name))
                    .map(Named::entity)
                    .orElse(null);
        }

        @Override
        public @Nullable Named<T> getIgnoreCase(String name) {
            return find.apply(name).orElse(null);
        }

        @Override
        public Set<String> getNames(LikePattern pattern) {
            return names.get().filter(pattern.matcher()::apply).collect(Collectors.toCollection(TreeSet::new));
        }

        Map<String, T> toMap() {
            return Maps.asMap(
                    getNames(LikePattern.any()),
                    name -> find.apply(name).orElseThrow().entity());
        }
    }
}
