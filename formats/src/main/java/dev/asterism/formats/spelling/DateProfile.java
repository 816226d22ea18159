package dev.asterism.formats.spelling;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.VectorBuilder;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of a column that are dates, timestamps or times of day. */
final class DateProfile {
    private static final Pattern NAMED_MONTH = Pattern.compile(
            "(\\d\\d?[- /]\\p{Alpha}{3,9}[- /]\\d{4}|\\d\\d?-\\p{Alpha}{3}-\\d\\d|\\p{Alpha}{3,9} \\d\\d?,? \\d{4})( \\d\\d?:.*)?");
    private static final Pattern YEAR_FIRST =
            Pattern.compile("\\d{4}([-/]\\d\\d?[-/]\\d\\d?|\\.\\d\\d\\.\\d\\d)([ T]\\d\\d?:.*)?");
    private static final Pattern TIME =
            Pattern.compile("(\\d\\d:\\d\\d|\\d\\d?:\\d\\d:\\d\\d(\\.\\d+)?)|\\d\\d?:\\d\\d(:\\d\\d)? ?[AaPp][Mm]");
    private static final ValueParser TIMESTAMPS = ValueParser.of(DataType.TIMESTAMP_TZ, ZoneOffset.UTC);
    private static final ValueParser TIMES = ValueParser.of(DataType.TIME, ZoneOffset.UTC);
    private static final int ISO_DATE_LENGTH = 10;

    long dates;
    long times;
    /** The orders in which every {@link NumericDate} is a day of the calendar. */
    final Set<DateOrder> orders = EnumSet.of(DateOrder.DMY, DateOrder.MDY, DateOrder.YMD);
    /** The first {@link NumericDate}. */
    @Nullable
    String example;
    /** Whether each {@link NumericDate} has points, with which no country puts the month first. */
    boolean dotted = true;

    /** Whether one is written as codes are too. */
    boolean mayBeCodes;

    boolean shortYears;

    private long withTime;
    private long zoned;

    /** Adds a value, if it is one of these. */
    boolean add(String text) {
        if (isIsoDate(text)
                || YEAR_FIRST.matcher(text).matches()
                || NAMED_MONTH.matcher(text).matches()) {
            return addDate(text);
        }
        if (TIME.matcher(text).matches() && reads(TIMES, text)) {
            times++;
            return true;
        }
        NumericDate date = NumericDate.of(text);
        if (date == null) {
            return false;
        }
        Set<DateOrder> possible = date.possibleOrders();
        if (possible.isEmpty()) {
            return false;
        }
        orders.retainAll(possible);
        example = example == null ? text : example;
        mayBeCodes |= date.isUsual() && date.mayBeCode();
        shortYears |= date.hasShortYear();
        dotted &= date.separator() == '.';
        return date.isUsual()
                && (date.time().isEmpty() || date.time().contains(":"))
                && addDate(date.inOrder(possible.iterator().next()));
    }

    /** A quick test for the commonest shape, whose digits the parser then checks. */
    private static boolean isIsoDate(String text) {
        return text.length() >= ISO_DATE_LENGTH
                && text.charAt(4) == '-'
                && text.charAt(7) == '-'
                && WrittenNumber.isDigit(text.charAt(0))
                && (text.length() == ISO_DATE_LENGTH || text.indexOf(':') == ISO_DATE_LENGTH + 3);
    }

    private boolean addDate(String text) {
        if (!reads(TIMESTAMPS, text)) {
            return false;
        }
        dates++;
        int at = text.indexOf(':');
        if (at >= 0) {
            while (at < text.length() && "0123456789:. ".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            String rest = text.substring(at, text.length() - (text.endsWith("BC") ? 2 : 0));
            withTime++;
            zoned += rest.isEmpty() || rest.equalsIgnoreCase("am") || rest.equalsIgnoreCase("pm") ? 0 : 1;
        }
        return true;
    }

    private static boolean reads(ValueParser parser, String text) {
        try {
            parser.append(text, new VectorBuilder(Layout.LONG, 1));
            return true;
        } catch (AsterismException malformed) {
            return false;
        }
    }

    void merge(DateProfile other) {
        dates += other.dates;
        times += other.times;
        withTime += other.withTime;
        zoned += other.zoned;
        orders.retainAll(other.orders);
        example = example == null ? other.example : example;
        mayBeCodes |= other.mayBeCodes;
        shortYears |= other.shortYears;
        dotted &= other.dotted;
    }

    /** The type of the dates. A mixture of zoned and local ones is text. */
    DataType type() {
        if (zoned > 0) {
            return zoned == dates ? DataType.TIMESTAMP_TZ : DataType.VARCHAR;
        }
        return withTime > 0 ? DataType.TIMESTAMP : DataType.DATE;
    }
}
