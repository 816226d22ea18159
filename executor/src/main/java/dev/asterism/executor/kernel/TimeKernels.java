package dev.asterism.executor.kernel;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;

import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.executor.scalar.time.Intervals;
import dev.asterism.executor.scalar.time.TimeField;
import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.TimeZones;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Kernels over dates and times. Where the first argument names a field or a zone, it is nearly always constant. */
public final class TimeKernels {
    private TimeKernels() {}

    /** {@code EXTRACT} or {@code DATE_PART}, as the result's type says. */
    public static Kernel extract(Binding binding) {
        return byName(binding, name -> {
            TimeField field = TimeField.parse(name).checkFor(binding.parameter(1));
            return field(new Binding(List.of(binding.parameter(1)), binding.result(), binding.context()), field);
        });
    }

    /**
     * One field of the only argument, in a numeric type that has room for its scale. Of an infinite argument it is NULL, or
     * infinite if it grows for ever, which fails in a sized type.
     */
    public static Kernel field(Binding binding, TimeField field) {
        return apartFromInfinity(binding.parameter(0), binding.result(), finiteField(binding, field), sign -> {
            if (field.growsForEver() && binding.result().kind().isExact()) {
                throw new AsterismException(
                        SqlState.DATETIME_OUT_OF_RANGE,
                        "the %s of an infinite date is no exact number; use date_part, or test it with isfinite"
                                .formatted(field));
            }
            return field.growsForEver() ? sign * Double.POSITIVE_INFINITY : null;
        });
    }

    /** A kernel of one argument that is given only finite values. The others get the boxed result for their sign. */
    static Kernel apartFromInfinity(
            DataType type, DataType result, Kernel finite, IntFunction<@Nullable Object> ofInfinity) {
        return arguments -> {
            if (!hasInfinity(type, arguments)) {
                return finite.apply(arguments);
            }
            long[] values = new long[arguments.size()];
            Arrays.setAll(
                    values,
                    row -> infiniteSign(type, arguments.longAt(0, row)) == 0 && !arguments.anyNull(row)
                            ? arguments.longAt(0, row)
                            : 0);
            FlatVector results = finite.apply(Arguments.of(values.length, LongVector.of(values)));
            VectorBuilder out = new VectorBuilder(result.layout(), values.length);
            for (int row = 0; row < values.length; row++) {
                int sign = infiniteSign(type, arguments.longAt(0, row));
                if (arguments.anyNull(row)) {
                    out.appendNull();
                } else if (sign == 0) {
                    out.append(results, row);
                } else {
                    Values.append(result, ofInfinity.apply(sign), out);
                }
            }
            return out.build();
        };
    }

    private static boolean hasInfinity(DataType type, Arguments arguments) {
        long[] values = arguments.longs(0);
        int count = arguments.vector(0).size();
        for (int row = 0; row < count; row++) {
            if (infiniteSign(type, values[row]) != 0) {
                return true;
            }
        }
        return false;
    }

    static int infiniteSign(DataType type, long value) {
        TypeKind kind = type.kind();
        return kind == TypeKind.DATE
                ? Infinity.signOfDay(value)
                : kind == TypeKind.INTERVAL ? 0 : Infinity.signOfMicros(value);
    }

    private static Kernel finiteField(Binding binding, TimeField field) {
        DataType type = binding.parameter(0);
        DataType result = binding.result();
        RowKernel.Body rare = rareField(type, field, binding.zone());
        if (rare != null) {
            return RowKernel.strict(binding, row -> {
                BigDecimal value = (BigDecimal) Objects.requireNonNull(rare.apply(row));
                return result.kind().isFloating() ? (Object) value.doubleValue() : value;
            });
        }
        if (field == TimeField.EPOCH && type.kind() == TypeKind.DATE) {
            Kernel ofSeconds = CastKernels.of(new Binding(List.of(DataType.BIGINT), result, binding.context()), false);
            return arguments -> ofSeconds.apply(
                    arguments.map(0, days -> Loops.multiplyBy(days, MICROS_PER_DAY / TimeValues.MICROS_PER_SECOND)));
        }
        Kernel toLocal = toLocal(type, field == TimeField.EPOCH ? ZoneOffset.UTC : binding.zone());
        DataType exact = DataType.decimal(DataType.MAX_SHORT_PRECISION, field.scale());
        Kernel toResult = CastKernels.of(new Binding(List.of(exact), result, binding.context()), false);
        return arguments -> toResult.apply(arguments.map(0, toLocal).map(0, local -> Loops.extract(local, field)));
    }

    /** {@code DATE_TRUNC} of a timestamp, in the session's zone when it is zoned. */
    public static Kernel truncate(Binding binding) {
        ZoneClock clock = new ZoneClock(binding.zone());
        return byName(binding, name -> {
            TimeField unit = TimeField.parse(name);
            return binding.result().kind() == TypeKind.TIMESTAMP_TZ
                    ? arguments -> Loops.truncateInZone(arguments, unit, clock)
                    : arguments -> Loops.truncate(arguments, unit);
        });
    }

    /** {@code AT TIME ZONE}. A date stands for its midnight in the session's zone. */
    public static Kernel atZone(Binding binding) {
        DataType type = binding.parameter(1);
        Kernel toInstant = CastKernels.of(new Binding(List.of(type), DataType.TIMESTAMP_TZ, binding.context()), false);
        return byName(binding, name -> {
            ZoneClock clock = new ZoneClock(TimeZones.parse(name));
            return type.kind() == TypeKind.TIMESTAMP
                    ? arguments -> Loops.toInstant(arguments, clock)
                    : arguments -> Loops.toLocal(arguments.map(0, toInstant), clock);
        });
    }

    /** Adds the second argument, an interval, to the first. */
    public static Kernel addInterval(Binding binding) {
        if (binding.result().kind() != TypeKind.TIMESTAMP_TZ) {
            return Loops::addInterval;
        }
        ZoneClock clock = new ZoneClock(binding.zone());
        return arguments -> Loops.addIntervalInZone(arguments, clock);
    }

    /** Turns dates and zoned timestamps into timestamps; times and intervals already are microseconds. */
    static Kernel toLocal(DataType type, ZoneId zone) {
        if (type.kind() == TypeKind.TIMESTAMP_TZ && !zone.normalized().equals(ZoneOffset.UTC)) {
            ZoneClock clock = new ZoneClock(zone);
            return arguments -> Loops.toLocal(arguments, clock);
        }
        return type.kind() == TypeKind.DATE ? Loops::midnight : arguments -> arguments.vector(0);
    }

    /** Gives a {@code BigDecimal}; null for a field that has a loop. */
    private static RowKernel.@Nullable Body rareField(DataType type, TimeField field, ZoneId zone) {
        if (type.kind() == TypeKind.INTERVAL) {
            return row -> Intervals.extract(field, row.interval(0));
        }
        if (field.isOfZone()) {
            ZoneClock clock = new ZoneClock(zone);
            return row -> BigDecimal.valueOf(field.ofOffset(clock.offset(row.integer(0))));
        }
        if (field != TimeField.JULIAN) {
            return null;
        }
        if (type.kind() == TypeKind.DATE) {
            return row -> BigDecimal.valueOf(field.of(row.localTime(0)));
        }
        return row -> Quotients.of(
                        BigDecimal.valueOf(Math.floorMod(row.localTime(0), MICROS_PER_DAY)),
                        BigDecimal.valueOf(MICROS_PER_DAY))
                .add(BigDecimal.valueOf(field.of(row.localTime(0))));
    }

    /** Runs, on the second argument, the kernel that the first names. */
    private static Kernel byName(Binding binding, Function<String, Kernel> factory) {
        LastCompiled<String, Kernel> kernels = new LastCompiled<>(factory);
        return arguments -> {
            BytesVector names = arguments.bytes(0);
            if (arguments.isConstant(0)) {
                return kernels.get(names.getString(0)).apply(arguments.only(1));
            }
            VectorBuilder out = new VectorBuilder(binding.result().layout(), arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                if (arguments.anyNull(row)) {
                    out.appendNull();
                } else {
                    FlatVector value = arguments.vector(1).gather(new int[] {row & arguments.mask(1)}, 1);
                    out.append(kernels.get(names.getString(row)).apply(Arguments.of(1, value)), 0);
                }
            }
            return out.build();
        };
    }
}
