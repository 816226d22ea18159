package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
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

    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("\\s[-+]?[\\d.]++\\s*+$");

    private Intervals() {}

    static boolean isUnit(Token token) {
        String unit = singular(token.image);
        return token.kind == GrammarConstants.IDENTIFIER && (FIELDS.contains(unit) || OTHER_UNITS.contains(unit));
    }

    /** The fields that follow an interval, as they were written, and the digits of a second. */
    record Fields(String from, String to, int digits) {}

    static SqlNode of(SqlNode amount, @Nullable Fields fields, SqlParserPos position) {
        if (amount instanceof SqlCharStringLiteral literal) {
            return fields == null
                    ? new TypeCast(literal, DataType.INTERVAL, position)
                    : cast(literal, fields, position);
        }
        if (fields == null || !fields.from().equals(fields.to())) {
            throw Problems.syntax("INTERVAL needs a string, or a number and one unit", position);
        }
        return FunctionCall.of(
                "*",
                position,
                amount,
                new TypeCast(unlifted("1 " + singular(fields.from()), position), DataType.INTERVAL, position));
    }

    /** The fields give a literal's bare numbers their units, and cut off what is finer than the last of them. */
    static SqlNode cast(SqlNode value, Fields fields, SqlParserPos position) {
        List<String> units = units(fields.from(), fields.to(), position);
        String last = units.get(units.size() - 1);
        SqlNode operand = value instanceof SqlCharStringLiteral literal
                ? unlifted(withUnits(literal.getValueAs(String.class), units), position)
                : value;
        return FIELDS.contains(last)
                ? new TypeCast(
                        operand,
                        new TypeCast.LastField(last, Math.min(fields.digits(), DataType.MAX_TIME_PRECISION)),
                        position)
                : new TypeCast(operand, DataType.INTERVAL, position);
    }

    /** The text is not the statement's own, so it is wrapped in a cast: only a bare literal is ever lifted. */
    private static SqlNode unlifted(String text, SqlParserPos position) {
        return new TypeCast(Nodes.text(text, position), DataType.VARCHAR, position);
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

    /** Gives each number its unit if they spell the fields, and otherwise only a bare number at the end. Only seconds keep a fraction. */
    private static String withUnits(String text, List<String> units) {
        String last = units.get(units.size() - 1);
        Matcher matcher = NUMBERS.matcher(text);
        String[] numbers = matcher.matches() ? matcher.group(2).split("[- :]+", -1) : new String[0];
        List<String> given = numbers.length == 1 ? List.of(last) : units;
        // A colon stands before minutes or seconds, whatever the fields are.
        long colons = given.stream()
                .skip(1)
                .filter(unit -> unit.equals("minute") || unit.equals("second"))
                .count();
        if (numbers.length != given.size()
                || text.chars().filter(each -> each == ':').count() != colons) {
            return ENDS_IN_NUMBER.matcher(text).find() ? text + " " + last : text;
        }
        // As in PostgreSQL, the time after a number of days has a sign of its own.
        String laterSign = !given.get(0).equals("day")
                ? matcher.group(1)
                : matcher.group(2).contains("-") ? "-" : "";
        return IntStream.range(0, numbers.length)
                .mapToObj(i -> (i == 0 ? matcher.group(1) : laterSign)
                        + (given.get(i).equals("second") ? numbers[i] : numbers[i].replaceFirst("\\.\\d*$", ""))
                        + " " + given.get(i))
                .collect(Collectors.joining(" "));
    }

    private static String singular(String unit) {
        String lower = unit.toLowerCase(Locale.ROOT);
        return lower.endsWith("s") ? lower.substring(0, lower.length() - 1) : lower;
    }
}
