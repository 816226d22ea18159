package dev.asterism.engine.system;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.asterism.engine.access.UserRole;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.lookup.LookupSource;
import dev.asterism.executor.plan.FileRead;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view of the catalog: a row for each of some things, and a column for each fact about them. */
public final class SystemView<T> {
    public static final String SCHEMA = "information_schema";

    /** The planner's guess for a view that has keys, and so a row or more for each object. */
    private static final int MANY_ROWS = 10_000;

    private final String schema;
    private final String name;
    private final long oid;
    private final int rows;
    private final FocusedThings<T> things;
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final List<Fact<T>> facts = new ArrayList<>();

    /** By the places of their columns. */
    private final Map<Integer, Focus.Key> keys = new TreeMap<>();

    private final Supplier<SystemTable> table = Suppliers.memoize(this::describe);

    /** What one column holds. An {@code Integer} stands for the {@code Long} of its value. */
    public interface Fact<T> {
        @Nullable
        Object of(T thing);
    }

    /** What a view lists. */
    public interface Things<T> {
        Stream<T> in(Viewpoint viewpoint);
    }

    /** What a view lists of the objects in a focus. It may give more. */
    public interface FocusedThings<T> {
        Stream<T> in(Viewpoint viewpoint, Focus focus);
    }

    /** A view of definitions alone, which is given only those that the role may see. */
    SystemView(String name, Function<Catalog, Stream<T>> things) {
        this(SCHEMA, name, 0, SystemTable.UNKNOWN_ROWS, (viewpoint, focus) -> things.apply(viewpoint.catalog()));
    }

    private SystemView(String schema, String name, long oid, int rows, FocusedThings<T> things) {
        this.schema = schema;
        this.name = name;
        this.oid = oid;
        this.rows = rows;
        this.things = things;
    }

    /** A view of more than definitions. It has no rows for a role below the given one, and must itself choose those for the others. */
    public static <T> SystemView<T> seenFrom(String name, UserRole least, Things<T> things) {
        return focused(
                name,
                (viewpoint, focus) ->
                        viewpoint.rights().builtIn().includes(least) ? things.in(viewpoint) : Stream.empty());
    }

    /** A view that has keys. It takes its objects from {@link Viewpoint#objects}. */
    static <T> SystemView<T> focused(String name, FocusedThings<T> things) {
        return new SystemView<>(SCHEMA, name, 0, SystemTable.UNKNOWN_ROWS, things);
    }

    /** A relation of {@code pg_catalog}, with a guess at its rows. */
    public static <T> SystemView<T> ofCatalog(String name, long oid, int rows, FocusedThings<T> things) {
        return new SystemView<>(SystemTables.PG_CATALOG, name, oid, rows, things);
    }

    /** Says that a condition on a column, or a join to it, can choose the objects to read. */
    public SystemView<T> key(String column, Focus.Key key) {
        keys.put(Lists.transform(columns, ColumnDefinition::name).indexOf(column), key);
        return this;
    }

    SystemView<T> keys(String... names) {
        Arrays.stream(names).forEach(column -> key(column, Focus.Key.OWN));
        return this;
    }

    SystemView<T> text(String column, Fact<T> fact) {
        return add(column, DataType.VARCHAR, fact);
    }

    SystemView<T> integer(String column, Fact<T> fact) {
        return add(column, DataType.INTEGER, fact);
    }

    /** Columns of the standard's for which Asterism has nothing. Spaces separate their names. */
    SystemView<T> absent(DataType type, String names) {
        Splitter.on(' ').split(names).forEach(column -> add(column, type, thing -> null));
        return this;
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

    public SystemTable table() {
        return table.get();
    }

    public BatchReader scan(Viewpoint viewpoint, FileRead read, EvaluationContext context, int batchRows) {
        Map<Integer, Focus.Key> byChannel = new HashMap<>();
        keys.forEach((place, key) -> {
            if (read.columns().contains(place)) {
                byChannel.put(read.columns().indexOf(place), key);
            }
        });
        return read(viewpoint, Focus.of(read.filter(), byChannel, context), read.columns(), batchRows);
    }

    /** The channel is that of a key. */
    public LookupSource lookUp(Viewpoint viewpoint, FileRead read, int channel, int batchRows) {
        int place = read.columns().get(channel);
        Focus.Key key = Objects.requireNonNull(keys.get(place));
        return new SystemLookup(
                columns.get(place).type(),
                channel,
                values -> read(viewpoint, Focus.of(values, key), read.columns(), batchRows));
    }

    /** Only the facts that are asked for are found out. The place after the last column is that of {@code tableoid}. */
    private BatchReader read(Viewpoint viewpoint, Focus focus, List<Integer> places, int batchRows) {
        List<Fact<T>> asked = places.stream()
                .<Fact<T>>map(place -> place < facts.size() ? facts.get(place) : thing -> oid)
                .toList();
        List<List<@Nullable Object>> values = things.in(viewpoint, focus)
                .map(thing ->
                        BoxedRows.row(asked.stream().map(fact -> fact.of(thing)).toArray()))
                .toList();
        List<ColumnDefinition> all = table().withHiddenColumns();
        return new BoxedRows(places.stream().map(place -> all.get(place).type()).toList(), values, batchRows);
    }

    private SystemTable describe() {
        return new SystemTable(
                schema,
                name,
                List.copyOf(columns),
                schema + "." + name,
                oid,
                List.copyOf(keys.keySet()),
                keys.isEmpty() ? rows : MANY_ROWS);
    }

    public SystemView<T> add(String column, DataType type, Fact<T> fact) {
        columns.add(new ColumnDefinition(columns.size(), column, type, true, null, null));
        facts.add(fact);
        return this;
    }
}
