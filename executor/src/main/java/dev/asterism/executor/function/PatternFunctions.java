package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.NeedleKernel;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.kernel.RowKernel;
import dev.asterism.executor.kernel.RowPatterns;
import dev.asterism.executor.kernel.TextKernels;
import dev.asterism.executor.scalar.text.LikePattern;
import dev.asterism.executor.scalar.text.Regex;
import dev.asterism.executor.scalar.text.RegexMatcher;
import dev.asterism.storage.type.DataType;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code LIKE}, {@code SIMILAR TO} and regular expressions. The pattern is always the second argument. */
final class PatternFunctions {
    /** A function of a row, and a matcher of its pattern in its text. */
    private interface Body {
        @Nullable
        Object apply(RegexMatcher matcher, Row row);
    }

    private PatternFunctions() {}

    static void define(Overloads functions) {
        like(functions, "like").kernel(binding -> TextKernels.like(binding, false));
        like(functions, "ilike").kernel(binding -> TextKernels.like(binding, true));
        Function<Row, String> escape = row -> row.text(2, "\\");
        Body firstGroup = (matcher, row) -> matcher.firstGroup();
        test(functions.define("similar_to", TEXT, TEXT, TEXT).optional(1), Regex::similarTo, escape);
        compiling(
                functions.define("substring", TEXT, TEXT, TEXT).returns(DataType.VARCHAR),
                Regex::similarTo,
                escape,
                firstGroup);
        test(functions.define("~", TEXT, TEXT), Regex::compile, row -> "");
        test(functions.define("~*", TEXT, TEXT), Regex::compile, row -> "i");
        test(functions.define("regexp_like", TEXT, TEXT, TEXT).optional(1), Regex::compile, row -> row.text(2, ""));
        regex(functions.define("substring", TEXT, TEXT).returns(DataType.VARCHAR), row -> "", firstGroup);
        // PostgreSQL writes SIMILAR TO and ESCAPE with these when it prints a view or a check.
        functions
                .define("similar_to_escape", TEXT, TEXT)
                .optional(1)
                .returns(DataType.VARCHAR)
                .rows(row -> Regex.ofSimilarTo(row.text(0), row.text(1, "\\")));
        functions
                .define("like_escape", TEXT, TEXT)
                .returns(DataType.VARCHAR)
                .rows(row -> LikePattern.withBackslashes(row.text(0), row.text(1)));
        defineSearches(functions);
        defineReplacing(functions);
    }

    private static void defineSearches(Overloads functions) {
        regex(
                functions
                        .define("regexp_extract", TEXT, TEXT, WHOLE)
                        .optional(1)
                        .returns(DataType.VARCHAR),
                row -> "",
                (matcher, row) -> Objects.requireNonNullElse(matcher.substring(1, 1, row.integer(2, 0)), new byte[0]));
        regex(
                functions
                        .define("regexp_count", TEXT, TEXT, WHOLE, TEXT)
                        .optional(2)
                        .returns(DataType.INTEGER),
                row -> row.text(3, ""),
                (matcher, row) -> matcher.count(row.integer(2, 1)));
        regex(
                functions
                        .define("regexp_substr", TEXT, TEXT, WHOLE, WHOLE, TEXT, WHOLE)
                        .optional(4)
                        .returns(DataType.VARCHAR),
                row -> row.text(4, ""),
                (matcher, row) -> matcher.substring(row.integer(2, 1), row.integer(3, 1), row.integer(5, 0)));
        regex(
                functions
                        .define("regexp_instr", TEXT, TEXT, WHOLE, WHOLE, WHOLE, TEXT, WHOLE)
                        .optional(5)
                        .returns(DataType.INTEGER),
                row -> row.text(5, ""),
                (matcher, row) -> matcher.position(
                        row.integer(2, 1), row.integer(3, 1), row.integer(4, 0) != 0, row.integer(6, 0)));
    }

    private static void defineReplacing(Overloads functions) {
        regex(
                functions
                        .define("regexp_replace", TEXT, TEXT, TEXT, TEXT)
                        .optional(1)
                        .returns(DataType.VARCHAR),
                row -> row.text(3, ""),
                (matcher, row) -> matcher.replace(row.bytes(2), 1, matcher.isGlobal() ? 0 : 1));
        regex(
                functions
                        .define("regexp_replace", TEXT, TEXT, TEXT, WHOLE, WHOLE, TEXT)
                        .optional(2)
                        .returns(DataType.VARCHAR),
                row -> row.text(5, ""),
                (matcher, row) -> matcher.replace(row.bytes(2), row.integer(3), row.integer(4, 1)));
    }

    private static Overload like(Overloads functions, String name) {
        return functions
                .define(name, TEXT, TEXT, TEXT)
                .optional(1)
                .returns(DataType.BOOLEAN)
                .failsOnlyIf(site ->
                        !(site.count() == 2 && site.literal(1) instanceof String pattern && !pattern.endsWith("\\")));
    }

    private static void regex(Overload overload, Function<Row, String> flags, Body body) {
        compiling(overload, Regex::compile, flags, body);
    }

    private static void test(
            Overload overload, BiFunction<String, String, Regex> compiler, Function<Row, String> option) {
        overload.returns(DataType.BOOLEAN).kernel(binding -> {
            RowPatterns patterns = new RowPatterns(compiler, option);
            return new NeedleKernel(
                    binding,
                    patterns::needle,
                    RowKernel.strict(binding, row -> patterns.matcher(row).occurs()));
        });
    }

    private static void compiling(
            Overload overload, BiFunction<String, String, Regex> compiler, Function<Row, String> option, Body body) {
        overload.statefulRows(() -> {
            RowPatterns patterns = new RowPatterns(compiler, option);
            return row -> body.apply(patterns.matcher(row), row);
        });
    }
}
