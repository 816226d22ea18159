package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.DATE;
import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.INTERVAL;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.TIME;
import static dev.asterism.executor.function.Accepts.TIMESTAMP;
import static dev.asterism.executor.function.Accepts.WHOLE;
import static dev.asterism.executor.function.Accepts.ZONED;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;

import dev.asterism.executor.kernel.CastKernels;
import dev.asterism.executor.kernel.LastCompiled;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.kernel.TimeKernels;
import dev.asterism.executor.scalar.time.Days;
import dev.asterism.executor.scalar.time.Intervals;
import dev.asterism.executor.scalar.time.TimeField;
import dev.asterism.executor.scalar.time.Timestamps;
import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.TimeZones;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Values;
import dev.asterism.text.Infinity;
import java.time.Instant;
import java.util.List;

/** Functions that take dates, times and intervals apart, build them, and tell the time. */
final class TimeFunctions {
    private static final int FIELD_DIGITS = 10;

    private TimeFunctions() {}

    static void define(Overloads functions) {
        defineClock(functions);
        defineFields(functions);
        defineTruncation(functions);
        defineDistances(functions);
        defineZones(functions);
        defineConstructors(functions);
    }

    private static void defineClock(Overloads functions) {
        clock(functions, "now current_timestamp transaction_timestamp", DataType.TIMESTAMP_TZ)
                .rows(row -> Values.micros(row.context().now()));
        clock(functions, "statement_timestamp", DataType.TIMESTAMP_TZ)
                .rows(row -> Values.micros(row.context().statementStart()));
        clock(functions, "localtimestamp", DataType.TIMESTAMP).rows(TimeFunctions::localNow);
        clock(functions, "current_date curdate today", DataType.DATE)
                .rows(row -> Math.floorDiv(localNow(row), MICROS_PER_DAY));
        clock(functions, "localtime current_time curtime", DataType.TIME)
                .rows(row -> Math.floorMod(localNow(row), MICROS_PER_DAY));
        clock(functions, "clock_timestamp", DataType.TIMESTAMP_TZ)
                .changesEveryRow()
                .rows(row -> Values.micros(Instant.now()));
    }

    private static void defineFields(Overloads functions) {
        for (Accepts value : List.of(TIMESTAMP, ZONED, DATE, TIME, INTERVAL)) {
            functions
                    .define("isfinite", value)
                    .returns(DataType.BOOLEAN)
                    .neverFails()
                    .rows(row -> !row.isInfinite(0));
            functions
                    .define("extract", TEXT, value)
                    .returns(TimeFunctions::fieldType)
                    .failsOnlyIf(site -> mayLackField(site)
                            || (site.literal(0) instanceof String name
                                    && TimeField.parse(name).growsForEver()))
                    .kernel(TimeKernels::extract);
            functions
                    .define("date_part", TEXT, value)
                    .returns(DataType.DOUBLE)
                    .failsOnlyIf(TimeFunctions::mayLackField)
                    .kernel(TimeKernels::extract);
        }
        for (Accepts value : List.of(TIMESTAMP, ZONED, DATE)) {
            field(functions, "year", value, TimeField.YEAR);
            field(functions, "quarter", value, TimeField.QUARTER);
            field(functions, "month", value, TimeField.MONTH);
            field(functions, "week", value, TimeField.WEEK);
            field(functions, "day dayofmonth", value, TimeField.DAY);
            field(functions, "dayofyear", value, TimeField.DOY);
            functions
                    .define("dayofweek", value)
                    .returns(DataType.INTEGER)
                    .rows(row -> row.isInfinite(0) ? null : TimeField.DOW.of(row.localTime(0)) + 1);
            functions
                    .define("last_day", value)
                    .returns(DataType.DATE)
                    .rows(row -> Days.lastOfMonth(TimeValues.dayOf(row.localTime(0))));
        }
        for (Accepts value : List.of(TIMESTAMP, ZONED, TIME)) {
            field(functions, "hour", value, TimeField.HOUR);
            field(functions, "minute", value, TimeField.MINUTE);
            functions
                    .define("second", value)
                    .returns(DataType.INTEGER)
                    .rows(row -> row.isInfinite(0)
                            ? null
                            : TimeField.SECOND.of(row.localTime(0)) / TimeValues.MICROS_PER_SECOND);
        }
    }

    private static void defineTruncation(Overloads functions) {
        for (Accepts value : List.of(TIMESTAMP, ZONED)) {
            functions
                    .define("date_trunc", TEXT, value)
                    .returns(value.usualType())
                    .kernel(TimeKernels::truncate);
            functions
                    .define("date_bin", INTERVAL, value, value)
                    .returns(value.usualType())
                    .rows(row -> Timestamps.bin(row.interval(0), row.integer(1), row.integer(2)));
        }
        functions
                .define("date_trunc", TEXT, ZONED, TEXT)
                .returns(DataType.TIMESTAMP_TZ)
                .statefulRows(() -> {
                    LastCompiled<String, ZoneClock> clocks =
                            new LastCompiled<>(name -> new ZoneClock(TimeZones.parse(name)));
                    return row -> Timestamps.truncate(row.integer(1), unit(row), clocks.get(row.text(2)));
                });
        functions
                .define("date_trunc", TEXT, INTERVAL)
                .returns(DataType.INTERVAL)
                .rows(row -> Intervals.truncate(unit(row).checkFor(DataType.INTERVAL), row.interval(1)));
        functions.define("justify_hours", INTERVAL).rows(row -> Intervals.justifyHours(row.interval(0)));
        functions.define("justify_days", INTERVAL).rows(row -> Intervals.justifyDays(row.interval(0)));
        functions.define("justify_interval", INTERVAL).rows(row -> Intervals.justify(row.interval(0)));
    }

    private static void defineDistances(Overloads functions) {
        for (Accepts value : List.of(TIMESTAMP, ZONED)) {
            functions
                    .define("age", value, value)
                    .returns(DataType.INTERVAL)
                    .rows(row -> Timestamps.age(row.localTime(0), row.localTime(1)));
            functions
                    .define("age", value)
                    .returns(DataType.INTERVAL)
                    .usesContext()
                    .rows(row -> Timestamps.age(TimeField.DAY.truncate(localNow(row)), row.localTime(0)));
        }
        for (Accepts value : List.of(TIMESTAMP, ZONED, TIME)) {
            functions
                    .define("timestampadd dateadd", TEXT, WHOLE, value)
                    .returns(value.usualType())
                    .rows(row -> row.plus(2, Intervals.of(row.integer(1), unit(row))));
            functions
                    .define("timestampdiff", TEXT, value, value)
                    .returns(DataType.BIGINT)
                    .rows(row -> Timestamps.unitsBetween(unit(row), measured(row, 1), measured(row, 2)));
            functions
                    .define("datediff date_diff", TEXT, value, value)
                    .returns(DataType.BIGINT)
                    .rows(row -> Timestamps.boundariesBetween(unit(row), measured(row, 1), measured(row, 2)));
        }
        functions
                .define("timestampadd dateadd", TEXT, WHOLE, DATE)
                .returns(site -> site.literal(0) instanceof String unit
                                && !TimeField.parse(unit).isShorterThanDay()
                        ? DataType.DATE
                        : DataType.TIMESTAMP)
                .rows(row -> {
                    long moved = row.plus(2, Intervals.of(row.integer(1), unit(row)));
                    return row.resultType().kind() == TypeKind.DATE ? TimeValues.dayOf(moved) : moved;
                });
    }

    private static void defineZones(Overloads functions) {
        functions.define("timezone", TEXT, ZONED).returns(DataType.TIMESTAMP).kernel(TimeKernels::atZone);
        functions
                .define("timezone", TEXT, TIMESTAMP)
                .returns(DataType.TIMESTAMP_TZ)
                .kernel(TimeKernels::atZone);
        functions
                .define("timezone", TEXT, DATE)
                .returns(DataType.TIMESTAMP)
                .usesZone()
                .kernel(TimeKernels::atZone);
        functions
                .define("timezone", INTERVAL, ZONED)
                .returns(DataType.TIMESTAMP)
                .rows(row -> Timestamps.add(row.integer(1), offset(row)));
        functions
                .define("timezone", INTERVAL, TIMESTAMP)
                .returns(DataType.TIMESTAMP_TZ)
                .rows(row -> Timestamps.add(row.integer(1), Intervals.negate(offset(row))));
    }

    private static void defineConstructors(Overloads functions) {
        functions
                .define("make_date", WHOLE, WHOLE, WHOLE)
                .returns(DataType.DATE)
                .rows(row -> Days.checked(row.integer(0), row.integer(1), row.integer(2)));
        functions
                .define("make_time", WHOLE, WHOLE, DOUBLE)
                .returns(DataType.TIME)
                .rows(row -> Timestamps.timeOfDay(row.integer(0), row.integer(1), row.floating(2)));
        functions
                .define("make_timestamp", WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, DOUBLE)
                .returns(DataType.TIMESTAMP)
                .rows(TimeFunctions::makeTimestamp);
        functions
                .define("make_timestamptz", WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, DOUBLE, TEXT)
                .optional(1)
                .returns(DataType.TIMESTAMP_TZ)
                .rows(TimeFunctions::makeInstant);
        functions
                .define("make_interval", WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, DOUBLE)
                .optional(7)
                .returns(DataType.INTERVAL)
                .rows(TimeFunctions::makeInterval);
        functions
                .define("to_timestamp", DOUBLE)
                .returns(DataType.TIMESTAMP_TZ)
                .rows(row -> Double.isInfinite(row.floating(0))
                        ? (long) Math.signum(row.floating(0)) * Infinity.MICROS
                        : TimeValues.checkTimestamp(Timestamps.fromSeconds(row.floating(0))));
        for (Accepts value : List.of(TEXT, DATE, TIMESTAMP, ZONED)) {
            functions.define("date", value).returns(DataType.DATE).kernel(binding -> CastKernels.of(binding, false));
        }
    }

    private static Overload clock(Overloads functions, String names, DataType type) {
        return functions.define(names).returns(type).neverFails().usesContext();
    }

    private static void field(Overloads functions, String names, Accepts value, TimeField field) {
        functions
                .define(names, value)
                .returns(DataType.INTEGER)
                .failsOnlyIf(site -> field.growsForEver())
                .kernel(binding -> TimeKernels.field(binding, field));
    }

    /** Never an integer, so that dividing it keeps the fraction. The fields that queries group by are sized, which is faster. */
    private static DataType fieldType(CallSite site) {
        TimeField field = site.literal(0) instanceof String name ? TimeField.parse(name) : null;
        return field == null || field == TimeField.JULIAN || field == TimeField.EPOCH
                ? DataType.NUMERIC
                : DataType.decimal(FIELD_DIGITS, field.scale());
    }

    private static boolean mayLackField(CallSite site) {
        TypeKind kind = site.type(1).kind();
        return kind == TypeKind.TIME
                || kind == TypeKind.INTERVAL
                || !(site.literal(0) instanceof String name)
                || TimeField.parse(name).isOfZone();
    }

    private static long localNow(Row row) {
        return TimeValues.toLocal(Values.micros(row.context().now()), row.zone());
    }

    private static TimeField unit(Row row) {
        return TimeField.parse(row.text(0));
    }

    /** Hours and less are measured between instants, and longer units on the calendar. */
    private static long measured(Row row, int argument) {
        return unit(row).isShorterThanDay() ? row.integer(argument) : row.localTime(argument);
    }

    private static Interval offset(Row row) {
        Interval offset = row.interval(0);
        if (offset.months() != 0 || offset.days() != 0) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, "the offset of a time zone cannot have months or days");
        }
        return offset;
    }

    private static long makeTimestamp(Row row) {
        return Days.checked(row.integer(0), row.integer(1), row.integer(2)) * MICROS_PER_DAY
                + Timestamps.timeOfDay(row.integer(3), row.integer(4), row.floating(5));
    }

    /** The zone is read as in a literal, where offsets count eastwards. */
    private static long makeInstant(Row row) {
        String local =
                ValueFormatter.of(DataType.TIMESTAMP, row.zone()).format(TimeValues.dateTime(makeTimestamp(row)));
        String zoned = local.replace(" BC", "") + " " + row.text(6, "") + (local.endsWith(" BC") ? " BC" : "");
        return Values.micros(
                (Instant) ValueParser.of(DataType.TIMESTAMP_TZ, row.zone()).parse(zoned));
    }

    private static Interval makeInterval(Row row) {
        List<TimeField> units = List.of(
                TimeField.YEAR, TimeField.MONTH, TimeField.WEEK, TimeField.DAY, TimeField.HOUR, TimeField.MINUTE);
        Interval sum =
                new Interval(0, 0, row.count() > units.size() ? Timestamps.fromSeconds(row.floating(units.size())) : 0);
        for (int argument = 0; argument < units.size(); argument++) {
            sum = Intervals.add(sum, Intervals.of(row.integer(argument, 0), units.get(argument)));
        }
        return sum;
    }
}
