package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Speaks of functions that do not exist: PostgreSQL's that need a type which Asterism lacks, and misspelled ones. */
final class MissingFunctions {
    private static final Pattern NEED_A_MISSING_TYPE =
            Pattern.compile("jsonb?_populate.*|json_(table|array|arrayagg|objectagg)|jsonb_.*_(tz|lax)|xml.*");

    /** The functions that the binder itself knows. */
    private static final List<String> BOUND = List.of(
            "coalesce",
            "ifnull",
            "grouping",
            FileRelations.READ_CSV,
            FileRelations.READ_JSON,
            FileRelations.READ_PARQUET,
            FileRelations.READ_XLSX);

    private MissingFunctions() {}

    /** The hint for a call that fits no function; empty if the fault lies in its arguments. */
    static String suggest(String name) {
        List<String> known = Stream.of(FunctionCatalog.names(), AggregateCatalog.names(), WindowCatalog.names(), BOUND)
                .flatMap(Collection::stream)
                .sorted()
                .toList();
        return known.contains(name) ? "" : Suggestions.offer(name, known);
    }

    static boolean isBuiltIn(String name) {
        return FunctionCatalog.has(name)
                || AggregateCatalog.names().contains(name)
                || WindowCatalog.names().contains(name)
                || BOUND.contains(name);
    }

    static void refuse(FunctionCall call) {
        if (!FunctionCatalog.has(call.name())
                && NEED_A_MISSING_TYPE.matcher(call.name()).matches()) {
            throw Problems.unsupported("the function " + call.name(), call);
        }
    }
}
