package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.DoubleVector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Seeded values of every layout, with repeats, NULLs and extremes, and their SQL order. */
final class RandomRows {
    static final DataType MONEY = DataType.decimal(12, 2);
    static final DataType HUGE = DataType.decimal(38, 0);
    static final List<DataType> TYPES = List.of(
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.DOUBLE,
            MONEY,
            HUGE,
            DataType.VARCHAR,
            DataType.INTERVAL,
            DataType.BOOLEAN,
            DataType.NUMERIC);

    private static final List<Double> ODD_DOUBLES =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0);
    private static final List<String> PREFIXES =
            List.of("", "\0", "é", "seven..", "fourteen bytes", "a prefix longer than two words ");

    private RandomRows() {}

    /** Rows in which each column has its own number of distinct values, and may have NULLs. */
    static List<List<Object>> rows(List<DataType> types, int count, Random random) {
        int[] spreads = types.stream().mapToInt(type -> 1 << random.nextInt(10)).toArray();
        int[] nullPercents = types.stream()
                .mapToInt(type -> random.nextBoolean() ? 0 : random.nextInt(60))
                .toArray();
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                values.add(random.nextInt(100) < nullPercents[i] ? null : value(types.get(i), spreads[i], random));
            }
            rows.add(values);
        }
        return rows;
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    static Object value(DataType type, int spread, Random random) {
        int small = random.nextInt(spread) - spread / 2;
        boolean odd = spread > 4 && random.nextInt(8) == 0;
        return switch (type.kind()) {
            case BOOLEAN -> small < 0;
            case INTEGER -> (long) small;
            case BIGINT -> odd ? Long.MAX_VALUE + small : (long) small << (spread % 3 * 16);
            case DOUBLE -> odd && spread > 64 ? pick(ODD_DOUBLES, random) : small / 4.0;
            case DECIMAL ->
                BigDecimal.valueOf(small, type.scale()).multiply(BigDecimal.TEN.pow(odd && type.equals(HUGE) ? 22 : 0));
            case NUMERIC ->
                BigDecimal.valueOf(small, 1)
                        .scaleByPowerOfTen(odd ? 30 : 0)
                        .setScale(spread % 3 == 1 ? 1 : 1 + random.nextInt(12));
            case INTERVAL -> new Interval(small % 3, small % 2 * 30, small / 8 * Interval.MICROS_PER_DAY / 2);
            default -> pick(PREFIXES, random) + Integer.toString(small, 3).substring(small < 0 ? 0 : 1);
        };
    }

    /** The SQL order of values that are not NULL. */
    static int compare(Object left, Object right) {
        if (left instanceof Double number) {
            return DoubleVector.compareValues(number, (Double) right);
        }
        if (left instanceof String text) {
            return text.compareTo((String) right);
        }
        return exact(left).compareTo(exact(right));
    }

    static Comparator<List<Object>> order(List<SortKey> keys) {
        Comparator<List<Object>> order = Comparator.comparingInt(row -> 0);
        for (SortKey key : keys) {
            Comparator<Object> rising = RandomRows::compare;
            Comparator<Object> values = key.descending() ? rising.reversed() : rising;
            order = order.thenComparing(
                    row -> row.get(key.channel()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }

    static BigDecimal exact(Object value) {
        if (value instanceof Interval interval) {
            return BigDecimal.valueOf(interval.spanDays() * Interval.MICROS_PER_DAY + interval.spanMicros());
        }
        return value instanceof Boolean truth ? BigDecimal.valueOf(truth ? 1 : 0) : new BigDecimal(value.toString());
    }

    /** One form for all the values that SQL holds equal. */
    static Object canonical(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        }
        return value instanceof Double number ? number + 0.0 : value instanceof Interval ? exact(value) : value;
    }

    static void assertSame(List<Object> actual, List<Object> expected, String description) {
        boolean same = actual.size() == expected.size();
        for (int i = 0; same && i < expected.size(); i++) {
            same = Objects.equals(canonical(actual.get(i)), canonical(expected.get(i)))
                    || (actual.get(i) instanceof Double left
                            && expected.get(i) instanceof Double right
                            && Math.abs(left - right) <= 1e-9 * Math.max(1, Math.abs(left)));
        }
        if (!same) {
            assertThat(actual).as(description).isEqualTo(expected);
        }
    }
}
