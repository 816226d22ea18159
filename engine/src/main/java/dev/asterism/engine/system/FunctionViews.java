package dev.asterism.engine.system;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.type.TypeKind;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view that lists the built-in functions, once for each name and kind, and then those in SQL. */
final class FunctionViews {
    private static final List<String> TABLE_FUNCTIONS = FileRelations.FUNCTIONS;

    /** A built-in function has no object. */
    private record Routine(
            String name, String kind, @Nullable NamedObject object) {
        Routine(String name, String kind) {
            this(name, kind, null);
        }
    }

    private FunctionViews() {}

    static SystemView<?> routines() {
        return new SystemView<Routine>(
                        "routines",
                        catalog -> Stream.concat(
                                all(),
                                catalog.objects(FunctionDefinition.class).stream()
                                        .map(function -> new Routine(
                                                function.name(),
                                                function.as(FunctionDefinition.class)
                                                                .returnsSet()
                                                        ? "TABLE"
                                                        : "SCALAR",
                                                function))))
                .text(
                        "specific_name",
                        routine -> routine.name() + "_"
                                + (routine.object() == null
                                        ? routine.kind().toLowerCase(Locale.ROOT)
                                        : routine.object().id()))
                .fullName(
                        "routine",
                        routine -> routine.object() == null
                                ? null
                                : routine.object().schema(),
                        Routine::name)
                .text("routine_type", routine -> "FUNCTION")
                .text("function_kind", Routine::kind)
                .text(
                        "routine_definition",
                        routine -> routine.object() == null
                                ? null
                                : routine.object().as(FunctionDefinition.class).body())
                .text("specific_catalog", routine -> InformationSchema.CATALOG)
                .text(
                        "specific_schema",
                        routine -> routine.object() == null
                                ? null
                                : routine.object().schema())
                .text("data_type", FunctionViews::resultType)
                .text("external_language", routine -> routine.object() == null ? "INTERNAL" : "SQL");
    }

    /** Null for a built-in function, whose result may depend on its arguments. */
    private static @Nullable String resultType(Routine routine) {
        if (routine.object() == null) {
            return null;
        }
        List<FunctionDefinition.Parameter> results =
                routine.object().as(FunctionDefinition.class).results();
        return (results.size() == 1 ? results.get(0).type().kind() : TypeKind.ROW).standardName();
    }

    private static Stream<Routine> all() {
        return Stream.of(
                        of(FunctionCatalog.names(), "SCALAR")
                                .map(each -> FunctionCatalog.returnsSet(each.name())
                                        ? new Routine(each.name(), "TABLE")
                                        : each),
                        of(AggregateCatalog.names(), "AGGREGATE"),
                        of(WindowCatalog.names(), "WINDOW"),
                        of(TABLE_FUNCTIONS, "TABLE"))
                .flatMap(Function.identity())
                .sorted(Comparator.comparing(Routine::name));
    }

    /** Leaves out the operators, which the catalogs hold under their symbols. */
    private static Stream<Routine> of(Collection<String> names, String kind) {
        return names.stream().filter(name -> name.matches("[a-z]\\w*")).map(name -> new Routine(name, kind));
    }
}
