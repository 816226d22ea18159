package dev.asterism.executor.window;

import dev.asterism.executor.scalar.time.Timestamps;
import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.WideVector;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.IntFunction;

/** One row's value moved by a frame's offset, exactly, even where that leaves the value's type. */
interface RangeTarget {
    /** Aims at a row's value plus the signed offset. */
    void aimFrom(int row);

    /** Orders a row's value against the target: -1, 0 or 1. */
    int compare(int row);

    static RangeTarget of(DataType type, FlatVector values, Object offset, int sign, ZoneId zone) {
        TypeKind kind = type.kind();
        if (offset instanceof Interval interval) {
            if (kind == TypeKind.TIME) {
                return exact(values, BigDecimal.valueOf(interval.micros()), sign);
            }
            if (kind == TypeKind.INTERVAL) {
                return new Large(
                        row -> span(ValueOrder.interval(values, row)),
                        span(interval).multiply(BigDecimal.valueOf(sign)));
            }
            if (kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMP_TZ) {
                LongVector times = (LongVector) values;
                return new Unmoved(
                        times.values(),
                        kind == TypeKind.DATE ? Infinity.DAY : Infinity.MICROS,
                        temporal(kind, times, interval, sign, zone));
            }
        } else if (values instanceof DoubleVector doubles) {
            return new Floating(doubles.values(), sign * ((Number) offset).doubleValue());
        } else if (kind.isExactAtAnyScale() || kind == TypeKind.DATE || kind == TypeKind.NULL) {
            BigDecimal amount = offset instanceof Double number
                    ? BigDecimal.valueOf(Math.min(number, Double.MAX_VALUE))
                    : (BigDecimal) offset;
            return kind == TypeKind.NUMERIC
                    ? new Numbers((BytesVector) values, amount.multiply(BigDecimal.valueOf(sign)))
                    : exact(values, amount.movePointRight(type.scale()), sign);
        }
        throw AsterismException.unsupported("RANGE over %s with %s as its offset"
                .formatted(type, offset instanceof Interval ? "an interval" : "a number"));
    }

    private static RangeTarget temporal(TypeKind kind, LongVector values, Interval offset, int sign, ZoneId zone) {
        long unit = kind == TypeKind.DATE ? Interval.MICROS_PER_DAY : 1;
        if (offset.months() == 0 && (kind != TypeKind.TIMESTAMP_TZ || offset.days() == 0)) {
            return exact(values, span(offset).divide(BigDecimal.valueOf(unit), 20, RoundingMode.UP), sign);
        }
        Interval signed = new Interval(sign * offset.months(), sign * offset.days(), sign * offset.micros());
        return new Calendar(values.values(), unit, signed, sign, kind == TypeKind.TIMESTAMP_TZ ? zone : ZoneOffset.UTC);
    }

    /** For an offset in the units of the stored integers. */
    private static RangeTarget exact(FlatVector values, BigDecimal offset, int sign) {
        BigDecimal delta = offset.multiply(BigDecimal.valueOf(sign));
        BigDecimal floor = delta.setScale(0, RoundingMode.FLOOR);
        long[] lows = values instanceof WideVector wide ? wide.lows() : ((LongVector) values).values();
        long[] highs = values instanceof WideVector wide ? wide.highs() : null;
        if (highs == null && floor.toBigInteger().bitLength() < Long.SIZE) {
            return new Small(lows, floor.longValue(), floor.compareTo(delta) != 0);
        }
        return new Large(
                row -> new BigDecimal(Values.bigInteger(highs == null ? lows[row] >> 63 : highs[row], lows[row])),
                delta);
    }

    private static BigDecimal span(Interval interval) {
        return BigDecimal.valueOf(interval.spanDays())
                .multiply(BigDecimal.valueOf(Interval.MICROS_PER_DAY))
                .add(BigDecimal.valueOf(interval.spanMicros()));
    }

    /** Integers of 64 bits, and an offset that is {@code delta} or, with a fraction, a little more. */
    final class Small implements RangeTarget {
        private final long[] values;
        private final long delta;
        private final boolean fraction;
        private long target;
        private boolean overflowed;

        private Small(long[] values, long delta, boolean fraction) {
            this.values = values;
            this.delta = delta;
            this.fraction = fraction;
        }

        @Override
        public void aimFrom(int row) {
            target = values[row] + delta;
            overflowed = ((values[row] ^ target) & (delta ^ target)) < 0;
        }

        @Override
        public int compare(int row) {
            if (overflowed) {
                return -Long.signum(delta);
            }
            return fraction && values[row] == target ? -1 : Long.compare(values[row], target);
        }
    }

    /** Exact values of any size. */
    final class Large implements RangeTarget {
        private final IntFunction<BigDecimal> values;
        private final BigDecimal delta;
        private BigDecimal target = BigDecimal.ZERO;

        private Large(IntFunction<BigDecimal> values, BigDecimal delta) {
            this.values = values;
            this.delta = delta;
        }

        @Override
        public void aimFrom(int row) {
            target = values.apply(row).add(delta);
        }

        @Override
        public int compare(int row) {
            return values.apply(row).compareTo(target);
        }
    }

    /** {@code NUMERIC} values, of which those that are not finite stay where they are. */
    final class Numbers implements RangeTarget {
        private final BytesVector values;
        private final BigDecimal delta;
        private Number target = BigDecimal.ZERO;

        private Numbers(BytesVector values, BigDecimal delta) {
            this.values = values;
            this.delta = delta;
        }

        @Override
        public void aimFrom(int row) {
            Number value = NumericBytes.read(values, row);
            target = value instanceof BigDecimal finite ? finite.add(delta) : value;
        }

        @Override
        public int compare(int row) {
            Number value = NumericBytes.read(values, row);
            return value instanceof BigDecimal left && target instanceof BigDecimal right
                    ? left.compareTo(right)
                    : Double.compare(
                            value instanceof Double special ? special : 0,
                            target instanceof Double special ? special : 0);
        }
    }

    /** Doubles. An infinite offset reaches every value but NaN, which is near only itself. */
    final class Floating implements RangeTarget {
        private final double[] values;
        private final double delta;
        private double target;

        private Floating(double[] values, double delta) {
            this.values = values;
            this.delta = delta;
        }

        @Override
        public void aimFrom(int row) {
            target = Double.isInfinite(delta) && !Double.isNaN(values[row]) ? delta : values[row] + delta;
        }

        @Override
        public int compare(int row) {
            return DoubleVector.compareValues(values[row], target);
        }
    }

    /** Dates and timestamps, and an offset whose length depends on where it is applied. */
    final class Calendar implements RangeTarget {
        private final long[] values;
        private final long microsPerUnit;
        private final Interval delta;
        private final int sign;
        private final ZoneClock clock;
        private long target;

        private Calendar(long[] values, long microsPerUnit, Interval delta, int sign, ZoneId zone) {
            this.values = values;
            this.microsPerUnit = microsPerUnit;
            this.delta = delta;
            this.sign = sign;
            clock = new ZoneClock(zone);
        }

        @Override
        public void aimFrom(int row) {
            try {
                target = Timestamps.add(values[row] * microsPerUnit, delta, clock);
            } catch (ArithmeticException | AsterismException beyondEveryValue) {
                target = sign * Long.MAX_VALUE;
            }
        }

        @Override
        public int compare(int row) {
            int order = Long.compare(values[row], Math.floorDiv(target, microsPerUnit));
            return order == 0 && target % microsPerUnit != 0 ? -1 : order;
        }
    }

    /** Leaves an infinite date or timestamp where it is, and has another target move the rest. */
    final class Unmoved implements RangeTarget {
        private final long[] values;
        private final long infinity;
        private final RangeTarget finite;
        private long from;

        private Unmoved(long[] values, long infinity, RangeTarget finite) {
            this.values = values;
            this.infinity = infinity;
            this.finite = finite;
        }

        @Override
        public void aimFrom(int row) {
            from = values[row];
            if (Math.abs(from) != infinity) {
                finite.aimFrom(row);
            }
        }

        @Override
        public int compare(int row) {
            return Math.abs(from) == infinity || Math.abs(values[row]) == infinity
                    ? Long.compare(values[row], from)
                    : finite.compare(row);
        }
    }
}
