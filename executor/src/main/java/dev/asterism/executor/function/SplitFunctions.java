package dev.asterism.executor.function;

import dev.asterism.executor.kernel.IteratedSet;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.kernel.RowPatterns;
import dev.asterism.executor.scalar.text.Regex;
import dev.asterism.executor.scalar.text.RegexMatcher;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that take text apart, into an array or into rows. */
final class SplitFunctions {
    private SplitFunctions() {}

    static void define(Overloads functions) {
        splitting(functions, "string_to_array")
                .returns(ArrayType.OF_TEXT)
                .seesNulls()
                .neverFails()
                .rows(row -> row.isNull(0) ? null : split(row).toList());
        splitting(functions, "string_to_table")
                .seesNulls()
                .setOfRows(row -> row.isNull(0) ? Collections.emptyIterator() : rows(split(row)));
        splitting(functions, "regexp_split_to_array").returns(ArrayType.OF_TEXT).statefulRows(() -> {
            RowPatterns patterns = patterns();
            return row -> once(patterns.matcher(row)).split();
        });
        splitting(functions, "regexp_split_to_table").set(binding -> {
            RowPatterns patterns = patterns();
            return new IteratedSet(
                    binding, List.of(DataType.VARCHAR), row -> rows(once(patterns.matcher(row)).split().stream()));
        });
        splitting(functions, "regexp_match").returns(ArrayType.OF_TEXT).statefulRows(() -> {
            RowPatterns patterns = patterns();
            return row -> once(patterns.matcher(row)).firstGroups();
        });
        splitting(functions, "regexp_matches").returns(ArrayType.OF_TEXT).set(binding -> {
            RowPatterns patterns = patterns();
            return new IteratedSet(binding, List.of(ArrayType.OF_TEXT), row -> {
                RegexMatcher matcher = patterns.matcher(row);
                return rows(matcher.allGroups().limit(matcher.isGlobal() ? Long.MAX_VALUE : 1));
            });
        });
    }

    private static Overload splitting(Overloads functions, String name) {
        return functions
                .define(name, Accepts.TEXT, Accepts.TEXT, Accepts.TEXT)
                .optional(1)
                .returns(DataType.VARCHAR);
    }

    private static <T extends @Nullable Object> Iterator<List<T>> rows(Stream<T> values) {
        return values.map(Collections::singletonList).iterator();
    }

    /** A separator that is NULL parts all characters. A part that equals the third argument is NULL. */
    private static Stream<@Nullable String> split(Row row) {
        String text = row.text(0);
        String forNull = row.count() > 2 && !row.isNull(2) ? row.text(2) : null;
        Stream<String> parts = row.isNull(1) || text.isEmpty()
                ? text.codePoints().mapToObj(Character::toString)
                : split(text, row.text(1)).stream();
        return parts.<@Nullable String>map(part -> part.equals(forNull) ? null : part);
    }

    private static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(separator); at >= 0 && !separator.isEmpty(); at = text.indexOf(separator, from)) {
            parts.add(text.substring(from, at));
            from = at + separator.length();
        }
        parts.add(text.substring(from));
        return parts;
    }

    /** The pattern of each row's second argument, with the flags of its third. */
    private static RowPatterns patterns() {
        return new RowPatterns(Regex::compile, row -> row.text(2, ""));
    }

    /** For the functions to which the flag g means nothing. */
    private static RegexMatcher once(RegexMatcher matcher) {
        if (matcher.isGlobal()) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "this function does not take the flag g");
        }
        return matcher;
    }
}
