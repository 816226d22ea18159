package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.AS_TEXT;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.kernel.TextKernels;
import dev.asterism.executor.scalar.text.ByteText;
import dev.asterism.executor.scalar.text.Texts;
import dev.asterism.storage.type.DataType;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that measure, cut, search and build text. */
final class TextFunctions {
    private TextFunctions() {}

    static void define(Overloads functions) {
        defineMeasures(functions);
        defineCuts(functions);
        defineBuilders(functions);
    }

    /** The length that {@code SUBSTRING} was given, or one that reaches the end from any start. */
    static long substringLength(Arguments arguments, int row) {
        return arguments.count() > 2 ? arguments.longAt(2, row) : Long.MAX_VALUE;
    }

    private static void defineMeasures(Overloads functions) {
        integer(functions, "length char_length character_length len", TEXT).loop(TextKernels::length);
        integer(functions, "strpos instr", TEXT, TEXT)
                .kernel(binding -> TextKernels.searching(binding, Loops::position));
        integer(functions, "position locate", TEXT, TEXT).kernel(binding -> {
            Kernel search = TextKernels.searching(binding, Loops::position);
            return arguments -> search.apply(arguments.swapped());
        });
        integer(functions, "locate", TEXT, TEXT, WHOLE)
                .rows(row -> Texts.locate(row.text(0), row.text(1), row.integer(2)));
        integer(functions, "ascii unicode", TEXT)
                .rows(row -> row.text(0).codePoints().findFirst().orElse(0));
        integer(functions, "difference", TEXT, TEXT).rows(row -> Texts.soundexAgreement(row.text(0), row.text(1)));
        test(functions, "starts_with").loop(Loops::startsWith);
        test(functions, "ends_with").rows(row -> row.text(0).endsWith(row.text(1)));
        test(functions, "contains")
                .kernel(binding -> TextKernels.searching(
                        binding,
                        arguments -> Loops.isNotZero(Arguments.of(arguments.size(), Loops.position(arguments)))));
    }

    private static void defineCuts(Overloads functions) {
        text(functions, "substring substr", TEXT, WHOLE, WHOLE)
                .optional(1)
                .failsOnlyIf(site -> site.count() > 2 && !(site.literal(2) instanceof Long length && length >= 0))
                .loop(TextKernels.cutting((text, from, to, arguments, row) ->
                        ByteText.substring(text, from, to, arguments.longAt(1, row), substringLength(arguments, row))));
        text(functions, "left", TEXT, WHOLE)
                .neverFails()
                .loop(TextKernels.cutting(
                        (text, from, to, arguments, row) -> ByteText.left(text, from, to, arguments.longAt(1, row))));
        text(functions, "right", TEXT, WHOLE)
                .neverFails()
                .loop(TextKernels.cutting(
                        (text, from, to, arguments, row) -> ByteText.right(text, from, to, arguments.longAt(1, row))));
        text(functions, "btrim trim", TEXT, TEXT).optional(1).neverFails().loop(TextKernels.trim(true, true));
        text(functions, "ltrim", TEXT, TEXT).optional(1).neverFails().loop(TextKernels.trim(true, false));
        text(functions, "rtrim", TEXT, TEXT).optional(1).neverFails().loop(TextKernels.trim(false, true));
        text(functions, "split_part", TEXT, TEXT, WHOLE).loop(TextKernels.splitPart());
    }

    private static void defineBuilders(Overloads functions) {
        text(functions, "||", TEXT, Accepts.SCALAR_AS_TEXT).neverFails().loop(TextKernels.concatenate(true));
        text(functions, "||", Accepts.SCALAR_AS_TEXT, TEXT).neverFails().loop(TextKernels.concatenate(true));
        text(functions, "concat", AS_TEXT)
                .repeatingLast()
                .seesNulls()
                .neverFails()
                .loop(TextKernels.concatenate(false));
        text(functions, "concat_ws", TEXT, AS_TEXT)
                .repeatingLast()
                .seesNulls()
                .neverFails()
                .rows(TextFunctions::join);
        text(functions, "upper ucase", TEXT)
                .neverFails()
                .kernel(binding -> TextKernels.withCase(binding.context(), true));
        text(functions, "lower lcase", TEXT)
                .neverFails()
                .kernel(binding -> TextKernels.withCase(binding.context(), false));
        text(functions, "initcap", TEXT).neverFails().rows(row -> Texts.capitalize(row.text(0)));
        text(functions, "reverse", TEXT)
                .neverFails()
                .rows(row -> new StringBuilder(row.text(0)).reverse().toString());
        text(functions, "soundex", TEXT).neverFails().rows(row -> Texts.soundex(row.text(0)));
        text(functions, "chr char", WHOLE).rows(row -> Texts.character(row.integer(0)));
        text(functions, "space", WHOLE).rows(row -> repeat(row, " ", row.integer(0)));
        text(functions, "repeat", TEXT, WHOLE).rows(row -> repeat(row, row.text(0), row.integer(1)));
        text(functions, "lpad", TEXT, WHOLE, TEXT).optional(1).rows(row -> pad(row, true));
        text(functions, "rpad", TEXT, WHOLE, TEXT).optional(1).rows(row -> pad(row, false));
        text(functions, "replace", TEXT, TEXT, TEXT).rows(row -> Texts.replace(row.text(0), row.text(1), row.text(2)));
        text(functions, "translate", TEXT, TEXT, TEXT)
                .neverFails()
                .rows(row -> Texts.translate(row.text(0), row.text(1), row.text(2)));
        text(functions, "overlay", TEXT, TEXT, WHOLE, WHOLE)
                .optional(1)
                .rows(row -> Texts.overlay(
                        row.text(0), row.text(1), row.integer(2), row.integer(3, Texts.length(row.text(1)))));
        text(functions, "insert", TEXT, WHOLE, WHOLE, TEXT)
                .rows(row -> Texts.overlay(row.text(0), row.text(3), row.integer(1), row.integer(2)));
    }

    private static Overload text(Overloads functions, String names, Accepts... parameters) {
        return functions.define(names, parameters).returns(DataType.VARCHAR);
    }

    private static Overload integer(Overloads functions, String names, Accepts... parameters) {
        return functions.define(names, parameters).returns(DataType.INTEGER).neverFails();
    }

    private static Overload test(Overloads functions, String name) {
        return functions.define(name, TEXT, TEXT).returns(DataType.BOOLEAN).neverFails();
    }

    private static @Nullable String join(Row row) {
        return row.isNull(0)
                ? null
                : IntStream.range(1, row.count())
                        .filter(argument -> !row.isNull(argument))
                        .mapToObj(row::text)
                        .collect(Collectors.joining(row.text(0)));
    }

    private static String repeat(Row row, String text, long count) {
        row.expectText((double) text.length() * count);
        return Texts.repeat(text, count);
    }

    private static String pad(Row row, boolean atStart) {
        row.expectText((double) row.integer(1));
        return Texts.pad(row.text(0), row.integer(1), row.text(2, " "), atStart);
    }
}
