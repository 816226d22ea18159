package dev.asterism.planner.bind;

import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import java.util.regex.Pattern;

/** Refuses by name the functions of PostgreSQL's that need a type which Asterism lacks. */
final class MissingFunctions {
    private static final Pattern NEED_A_MISSING_TYPE = Pattern.compile(
            "array_.*|.*_to_array|.*_to_table|regexp_match(es)?|unnest|cardinality|jsonb?_.*|.*to_jsonb?|xml.*|nextval|currval|setval");

    private MissingFunctions() {}

    static void refuse(FunctionCall call) {
        if (!FunctionCatalog.names().contains(call.name())
                && NEED_A_MISSING_TYPE.matcher(call.name()).matches()) {
            throw Problems.unsupported("the function " + call.name(), call.getParserPosition());
        }
    }
}
