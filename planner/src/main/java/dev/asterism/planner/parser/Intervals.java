package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns each way of writing an interval into a cast of PostgreSQL's text form, which keeps its microseconds. */
final class Intervals {
    private static final List<String> FIELDS = List.of("year", "month", "day", "hour", "minute", "second");
    private static final Set<String> OTHER_UNITS = Set.of("week", "millisecond", "microsecond");
    private static final Pattern NUMBERS = Pattern.compile("\\s*([-+]?)(\\d[-\\d :.]*?)\\s*");

    private Intervals() {}

    static boolean isUnit(Token token) {
        String unit = singular(token.image);
        return token.kind == GrammarConstants.IDENTIFIER && (FIELDS.contains(unit) || OTHER_UNITS.contains(unit));
    }

    static SqlNode of(SqlNode amount, @Nullable String from, @Nullable String to, SqlParserPos position) {
        if (amount instanceof SqlCharStringLiteral literal) {
            if (from == null) {
                return new TypeCast(literal, DataType.INTERVAL, position);
            }
            String text = literal.getValueAs(String.class);
            return literal(withUnits(text, units(from, to == null ? from : to, position), position), position);
        }
        if (from == null || to != null) {
            throw Problems.syntax("INTERVAL needs a string, or a number and one unit", position);
        }
        return FunctionCall.of("*", position, amount, literal("1 " + singular(from), position));
    }

    /** The text is not the statement's own, so it is wrapped in a call: only a bare literal is ever lifted. */
    private static SqlNode literal(String text, SqlParserPos position) {
        return new TypeCast(
                new TypeCast(Nodes.text(text, position), DataType.VARCHAR, position), DataType.INTERVAL, position);
    }

    private static List<String> units(String from, String to, SqlParserPos position) {
        if (singular(from).equals(singular(to))) {
            return List.of(singular(from));
        }
        int first = FIELDS.indexOf(singular(from));
        int last = FIELDS.indexOf(singular(to));
        int day = FIELDS.indexOf("day");
        if (first < 0 || last < first || (first < day && last >= day)) {
            throw Problems.syntax("there is no interval from " + from + " to " + to, position);
        }
        return FIELDS.subList(first, last + 1);
    }

    /** Gives each number its unit. Only seconds keep a fraction. Text that has units of its own is left alone. */
    private static String withUnits(String text, List<String> units, SqlParserPos position) {
        Matcher matcher = NUMBERS.matcher(text);
        if (!matcher.matches()) {
            return text;
        }
        String[] numbers = matcher.group(2).split("[- :]+", -1);
        List<String> given = numbers.length == 1 ? units.subList(units.size() - 1, units.size()) : units;
        if (numbers.length != given.size()) {
            throw Problems.at(
                    SqlState.INVALID_DATETIME_FORMAT, "'" + text + "' does not fit the interval's fields", position);
        }
        return IntStream.range(0, numbers.length)
                .mapToObj(i -> matcher.group(1)
                        + (given.get(i).equals("second") ? numbers[i] : numbers[i].replaceFirst("\\.\\d*$", ""))
                        + " " + given.get(i))
                .collect(Collectors.joining(" "));
    }

    private static String singular(String unit) {
        String lower = unit.toLowerCase(Locale.ROOT);
        return lower.endsWith("s") ? lower.substring(0, lower.length() - 1) : lower;
    }
}
