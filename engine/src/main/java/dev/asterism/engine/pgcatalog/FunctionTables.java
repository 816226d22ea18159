package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.Oids;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.storage.catalog.FunctionDefinition;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of functions, and of their languages. */
final class FunctionTables {
    private static final long INTERNAL = 12;
    private static final long SQL = 14;

    /** PostgreSQL's defaults, which a dump leaves out. */
    private static final double COST = 100;

    private static final double ROWS = 1000;

    private FunctionTables() {}

    static List<Filling<?>> all() {
        return List.of(
                functions(),
                Filling.of("pg_language", List.of(INTERNAL, SQL))
                        .with("oid", oid -> oid)
                        .with("lanname", oid -> oid == SQL ? "sql" : "internal")
                        .always("lanowner", Reader.ADMIN)
                        .with("lanpltrusted", oid -> oid == SQL));
    }

    private static Filling<FunctionRow> functions() {
        return new Filling<FunctionRow>("pg_proc", FunctionRow::all)
                .keys("oid", "proname")
                .with("oid", FunctionRow::oid)
                .with("proname", FunctionRow::name)
                .lookUp("pronamespace", (reader, row) -> reader.schemaOid(row.schema()))
                .lookUp("proowner", (reader, row) -> row.object() == null ? Reader.ADMIN : reader.owner(row.object()))
                .with("prolang", row -> row.object() == null ? INTERNAL : SQL)
                .always("procost", COST)
                .with("prorows", row -> row.returnsSet() ? ROWS : 0)
                .with("prokind", FunctionRow::kind)
                .with(
                        "proisstrict",
                        row -> row.definition()
                                .filter(FunctionDefinition::strict)
                                .isPresent())
                .with("proretset", FunctionRow::returnsSet)
                .with("provolatile", FunctionTables::volatility)
                .always("proparallel", "u")
                .with("pronargs", row -> row.parameters().size())
                .with(
                        "pronargdefaults",
                        row -> row.parameters().stream()
                                .filter(parameter -> parameter.defaultSql() != null)
                                .count())
                .with("prorettype", FunctionRow::resultOid)
                .with("proargtypes", row -> ConstraintTables.vector(types(row.parameters().stream())))
                .with("proallargtypes", row -> row.namedResults().isEmpty() ? null : types(inAndOut(row)))
                .with("proargmodes", FunctionTables::modes)
                .with(
                        "proargnames",
                        row -> inAndOut(row)
                                        .allMatch(parameter -> parameter.name().isEmpty())
                                ? null
                                : inAndOut(row)
                                        .map(FunctionDefinition.Parameter::name)
                                        .toList())
                .with(
                        "prosrc",
                        row -> row.definition()
                                .map(function ->
                                        function.form() == FunctionDefinition.Form.QUOTED ? function.body() : "")
                                .orElse(row.name()))
                .lookUp("prosqlbody", (reader, row) -> new Definitions(reader).body(row))
                .lookUp(
                        "proacl",
                        (reader, row) ->
                                row.object() == null ? null : Acls.of(reader, reader.protection(row.object())));
    }

    private static String volatility(FunctionRow row) {
        return row.definition()
                .map(function -> function.volatility().name().substring(0, 1).toLowerCase(Locale.ROOT))
                .orElseGet(() -> FunctionCatalog.isVolatile(row.name()) ? "v" : "s");
    }

    private static @Nullable List<String> modes(FunctionRow row) {
        return row.namedResults().isEmpty()
                ? null
                : Stream.concat(
                                row.parameters().stream().map(given -> "i"),
                                row.namedResults().stream().map(result -> row.returnsSet() ? "t" : "o"))
                        .toList();
    }

    private static Stream<FunctionDefinition.Parameter> inAndOut(FunctionRow row) {
        return Stream.concat(row.parameters().stream(), row.namedResults().stream());
    }

    private static List<Long> types(Stream<FunctionDefinition.Parameter> parameters) {
        return parameters.map(parameter -> Oids.of(parameter.type())).toList();
    }
}
