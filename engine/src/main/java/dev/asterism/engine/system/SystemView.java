package dev.asterism.engine.system;

import dev.asterism.engine.access.UserRole;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view of the catalog: a row for each of some things, and a column for each fact about them. */
final class SystemView<T> {
    static final String SCHEMA = "information_schema";

    private final String name;
    private final Things<T> things;
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final List<Fact<T>> facts = new ArrayList<>();

    interface Fact<T> {
        @Nullable
        Object of(T thing);
    }

    interface Things<T> {
        Stream<T> in(Viewpoint viewpoint);
    }

    /** A view of definitions alone, which is given only those that the role may see. */
    SystemView(String name, Function<Catalog, Stream<T>> things) {
        this(viewpoint -> things.apply(viewpoint.withAttachedTables().get()), name);
    }

    private SystemView(Things<T> things, String name) {
        this.name = name;
        this.things = things;
    }

    /** A view of more than definitions. It has no rows for a role below the given one, and must itself choose those for the others. */
    static <T> SystemView<T> seenFrom(String name, UserRole least, Things<T> things) {
        return new SystemView<>(
                viewpoint -> viewpoint.rights().builtIn().includes(least) ? things.in(viewpoint) : Stream.empty(),
                name);
    }

    SystemView<T> text(String column, Fact<T> fact) {
        return add(column, DataType.VARCHAR, fact);
    }

    SystemView<T> integer(String column, Fact<T> fact) {
        return add(column, DataType.INTEGER, fact);
    }

    SystemView<T> yesOrNo(String column, Predicate<T> fact) {
        return text(column, thing -> fact.test(thing) ? "YES" : "NO");
    }

    /** The three columns {@code PREFIX_catalog}, {@code PREFIX_schema} and {@code PREFIX_name}. */
    SystemView<T> fullName(String prefix, Fact<T> schema, Fact<T> ownName) {
        return text(prefix + "_catalog", thing -> InformationSchema.CATALOG)
                .text(prefix + "_schema", schema)
                .text(prefix + "_name", ownName);
    }

    SystemTable table() {
        return new SystemTable(SCHEMA, name, List.copyOf(columns));
    }

    BatchReader read(Viewpoint viewpoint, int batchRows) {
        List<List<@Nullable Object>> rows = things.in(viewpoint)
                .map(thing ->
                        BoxedRows.row(facts.stream().map(fact -> fact.of(thing)).toArray()))
                .toList();
        return new BoxedRows(columns.stream().map(ColumnDefinition::type).toList(), rows, batchRows);
    }

    SystemView<T> add(String column, DataType type, Fact<T> fact) {
        columns.add(new ColumnDefinition(columns.size(), column, type, true, null, null));
        facts.add(fact);
        return this;
    }
}
