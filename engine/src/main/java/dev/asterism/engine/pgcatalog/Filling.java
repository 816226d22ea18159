package dev.asterism.engine.pgcatalog;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import dev.asterism.engine.system.Focus;
import dev.asterism.engine.system.SystemView;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one relation of {@code pg_catalog} is filled: with a row for each of some things. A column that is given no fact is
 * NULL, except that a table has 0 for a number and false for a boolean, as PostgreSQL's have for "none".
 */
final class Filling<T> {
    /** The planner's guesses for a relation without keys. */
    private static final int SOME_ROWS = 50;

    private final Shape shape;
    private final BiFunction<Reader, Focus, Stream<T>> things;
    private final Map<String, Lookup<T>> facts = new HashMap<>();
    private final Map<String, Focus.Key> keys = new HashMap<>();
    private int rows = SOME_ROWS;

    /** A fact that takes more than the thing itself. */
    interface Lookup<T> {
        @Nullable
        Object of(Reader reader, T thing);
    }

    private record Seen<T>(Reader reader, T thing) {}

    Filling(String name, BiFunction<Reader, Focus, Stream<T>> things) {
        this.shape = Shape.of(name);
        this.things = things;
    }

    /** A relation whose rows are always the same. */
    static <T> Filling<T> of(String name, List<T> things) {
        Filling<T> filling = new Filling<>(name, (reader, focus) -> things.stream());
        filling.rows = things.size();
        return filling;
    }

    String name() {
        return shape.name();
    }

    /** Gives a fact to some columns, whose names spaces separate. */
    Filling<T> with(String columns, SystemView.Fact<T> fact) {
        return lookUp(columns, (reader, thing) -> fact.of(thing));
    }

    Filling<T> always(String columns, Object value) {
        return with(columns, thing -> value);
    }

    Filling<T> lookUp(String columns, Lookup<T> fact) {
        for (String column : Splitter.on(' ').split(columns)) {
            Preconditions.checkArgument(shape.columns().containsKey(column), column);
            facts.put(column, fact);
        }
        return this;
    }

    /** Names the columns by which a condition or a join can choose the objects to read. */
    Filling<T> keys(String... columns) {
        Arrays.stream(columns).forEach(column -> keys.put(column, Focus.Key.OWN));
        return this;
    }

    Filling<T> parentKey(String column) {
        keys.put(column, Focus.Key.PARENT);
        return this;
    }

    SystemView<?> view() {
        SystemView<Seen<T>> view = SystemView.ofCatalog(shape.name(), shape.oid(), rows, (viewpoint, focus) -> {
            Reader reader = new Reader(viewpoint);
            return things.apply(reader, focus).map(thing -> new Seen<>(reader, thing));
        });
        shape.columns().forEach((column, type) -> {
            Lookup<T> fact = facts.get(column);
            Object none = shape.isView() ? null : none(type);
            view.add(column, type, seen -> fact == null ? none : fact.of(seen.reader(), seen.thing()));
        });
        keys.forEach(view::key);
        return view;
    }

    private static @Nullable Object none(DataType type) {
        if (type.kind().isInteger()) {
            return 0L;
        }
        return type.kind() == TypeKind.BOOLEAN
                ? (Object) false
                : type.equals(CatalogType.CHAR) || CatalogType.arrayOfVector(type) != null ? "" : null;
    }
}
