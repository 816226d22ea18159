package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.LastCompiled;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.kernel.TextKernels;
import dev.asterism.executor.scalar.text.LikePattern;
import dev.asterism.executor.scalar.text.Regex;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code LIKE}, {@code SIMILAR TO} and regular expressions. The pattern is always the second argument. */
final class PatternFunctions {
    /** A function of a row and its compiled pattern. */
    private interface Body {
        @Nullable
        Object apply(Regex regex, Row row);
    }

    private PatternFunctions() {}

    static void define(Overloads functions) {
        like(functions, "like").kernel(binding -> TextKernels.like(binding, false));
        like(functions, "ilike").kernel(binding -> TextKernels.like(binding, true));
        Body occurs = (regex, row) -> regex.occursIn(row.bytes(0));
        Body firstGroup = (regex, row) -> regex.firstGroup(row.bytes(0));
        similar(functions.define("similar_to", TEXT, TEXT, TEXT).optional(1).returns(DataType.BOOLEAN), occurs);
        similar(functions.define("substring", TEXT, TEXT, TEXT).returns(DataType.VARCHAR), firstGroup);
        regex(functions.define("~", TEXT, TEXT).returns(DataType.BOOLEAN), row -> "", occurs);
        regex(functions.define("~*", TEXT, TEXT).returns(DataType.BOOLEAN), row -> "i", occurs);
        regex(
                functions.define("regexp_like", TEXT, TEXT, TEXT).optional(1).returns(DataType.BOOLEAN),
                row -> row.text(2, ""),
                occurs);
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
                (regex, row) -> Objects.requireNonNullElse(
                        regex.substring(row.bytes(0), 1, 1, row.integer(2, 0)), new byte[0]));
        regex(
                functions
                        .define("regexp_count", TEXT, TEXT, WHOLE, TEXT)
                        .optional(2)
                        .returns(DataType.INTEGER),
                row -> row.text(3, ""),
                (regex, row) -> regex.count(row.bytes(0), row.integer(2, 1)));
        regex(
                functions
                        .define("regexp_substr", TEXT, TEXT, WHOLE, WHOLE, TEXT, WHOLE)
                        .optional(4)
                        .returns(DataType.VARCHAR),
                row -> row.text(4, ""),
                (regex, row) -> regex.substring(row.bytes(0), row.integer(2, 1), row.integer(3, 1), row.integer(5, 0)));
        regex(
                functions
                        .define("regexp_instr", TEXT, TEXT, WHOLE, WHOLE, WHOLE, TEXT, WHOLE)
                        .optional(5)
                        .returns(DataType.INTEGER),
                row -> row.text(5, ""),
                (regex, row) -> regex.position(
                        row.bytes(0), row.integer(2, 1), row.integer(3, 1), row.integer(4, 0) != 0, row.integer(6, 0)));
    }

    private static void defineReplacing(Overloads functions) {
        regex(
                functions
                        .define("regexp_replace", TEXT, TEXT, TEXT, TEXT)
                        .optional(1)
                        .returns(DataType.VARCHAR),
                row -> row.text(3, ""),
                (regex, row) -> regex.replace(row.bytes(0), row.bytes(2), 1, regex.isGlobal() ? 0 : 1));
        regex(
                functions
                        .define("regexp_replace", TEXT, TEXT, TEXT, WHOLE, WHOLE, TEXT)
                        .optional(2)
                        .returns(DataType.VARCHAR),
                row -> row.text(5, ""),
                (regex, row) -> regex.replace(row.bytes(0), row.bytes(2), row.integer(3), row.integer(4, 1)));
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

    private static void similar(Overload overload, Body body) {
        compiling(overload, Regex::similarTo, row -> row.text(2, "\\"), body);
    }

    private static void compiling(
            Overload overload, BiFunction<String, String, Regex> compiler, Function<Row, String> option, Body body) {
        overload.statefulRows(() -> {
            LastCompiled<List<String>, Regex> patterns =
                    new LastCompiled<>(source -> compiler.apply(source.get(0), source.get(1)));
            return row -> body.apply(
                    patterns.get(List.of(row.text(1), option.apply(row)))
                            .checking(row.context().checkCancelled()),
                    row);
        });
    }
}
