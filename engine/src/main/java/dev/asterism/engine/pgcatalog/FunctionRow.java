package dev.asterism.engine.pgcatalog;

import com.google.common.base.Suppliers;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.system.Focus;
import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.NamedObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_proc}. A built-in function has one row for all its forms, and no object.
 *
 * @param kind the letter in {@code prokind}
 */
record FunctionRow(
        long oid, String name, String kind, @Nullable NamedObject object) {
    private static final long FIRST_BUILT_IN = 8000;
    private static final Supplier<Map<String, FunctionRow>> BUILT_IN = Suppliers.memoize(FunctionRow::builtIn);

    static Stream<FunctionRow> all(Reader reader, Focus focus) {
        return Stream.concat(
                reader.objects(FunctionDefinition.class, focus)
                        .map(function -> new FunctionRow(reader.oid(function), function.name(), "f", function)),
                BUILT_IN.get().values().stream().filter(row -> focus.takes(row.oid(), row.name())));
    }

    static Optional<FunctionRow> find(Reader reader, long oid) {
        return all(reader, Focus.on(oid)).filter(row -> row.oid() == oid).findFirst();
    }

    static long oidOfBuiltIn(String name) {
        return Objects.requireNonNull(BUILT_IN.get().get(name)).oid();
    }

    /** It also has the functions that {@code pg_type} names, since clients tell an array by them. No statement can call those. */
    private static Map<String, FunctionRow> builtIn() {
        Map<String, String> kinds = new TreeMap<>();
        TypeRow.functionPrefixes()
                .forEach(prefix -> List.of("in", "out", "recv", "send").forEach(end -> kinds.put(prefix + end, "f")));
        FunctionCatalog.names().forEach(name -> kinds.put(name, "f"));
        WindowCatalog.names().forEach(name -> kinds.put(name, "w"));
        AggregateCatalog.names().forEach(name -> kinds.put(name, "a"));
        kinds.keySet().removeIf(name -> !name.matches("[a-z]\\w*"));
        Map<String, FunctionRow> rows = new LinkedHashMap<>();
        kinds.forEach((name, kind) -> rows.put(name, new FunctionRow(FIRST_BUILT_IN + rows.size(), name, kind, null)));
        return rows;
    }

    String schema() {
        return object == null ? SystemTables.PG_CATALOG : object.schema();
    }

    Optional<FunctionDefinition> definition() {
        return Optional.ofNullable(object).map(function -> function.as(FunctionDefinition.class));
    }

    List<FunctionDefinition.Parameter> parameters() {
        return definition().map(FunctionDefinition::parameters).orElse(List.of());
    }

    /** The results that have names, and so count as parameters. */
    List<FunctionDefinition.Parameter> namedResults() {
        return definition().stream()
                .flatMap(function -> function.results().stream())
                .filter(result -> !result.name().isEmpty())
                .toList();
    }

    boolean returnsSet() {
        return definition().map(FunctionDefinition::returnsSet).orElseGet(() -> FunctionCatalog.returnsSet(name));
    }

    long resultOid() {
        return definition()
                .map(function -> function.results().size() == 1
                        ? Oids.of(function.results().get(0).type())
                        : BuiltInType.RECORD.oid())
                .orElse(BuiltInType.ANY.oid());
    }
}
