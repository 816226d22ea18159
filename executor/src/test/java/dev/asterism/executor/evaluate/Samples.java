package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded columns in every form, with extremes among the values and garbage under the NULLs. */
final class Samples {
    static final EvaluationContext CONTEXT =
            new EvaluationContext(List.of(), ZoneOffset.UTC, Instant.EPOCH, "ada", "public", () -> {});

    private static final double[] SPECIAL_DOUBLES = {
        0.0,
        -0.0,
        1,
        -1,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MAX_VALUE,
        Double.MIN_VALUE
    };
    private static final List<String> LETTERS = List.of("a", "b", "A", " ", "é", "É", "東", "\uD83D\uDE00", "%", "_");

    private final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    static List<Object> boxed(Vector vector, DataType type) {
        FlatVector flat = vector.flatten();
        return IntStream.range(0, flat.size())
                .mapToObj(row -> Values.read(type, flat, row))
                .toList();
    }

    static FlatVector flat(DataType type, List<?> values) {
        VectorBuilder builder = new VectorBuilder(type.layout(), values.size());
        values.forEach(value -> Values.append(type, value, builder));
        return builder.build();
    }

    Random random() {
        return random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    int size() {
        return pick(List.of(0, 1, 2, 63, 64, 65, 130));
    }

    /** With {@code extreme} false, exact numbers are small enough for most arithmetic to succeed. */
    Vector column(DataType type, int size, boolean extreme) {
        int form = random.nextInt(4);
        if (form == 0) {
            return new ConstantVector(values(type, 1, extreme), size);
        }
        if (form == 1) {
            FlatVector entries = values(type, 1 + random.nextInt(12), extreme);
            return new DictionaryVector(
                    entries, random.ints(size, 0, entries.size()).toArray(), size, nulls(size));
        }
        return values(type, size, extreme);
    }

    Object value(DataType type, boolean extreme) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                unscaled(BigInteger.ONE.shiftLeft(Integers.bits(type) - 1), true, extreme)
                        .longValueExact();
            case DECIMAL ->
                new BigDecimal(unscaled(BigInteger.TEN.pow(type.precision()), false, extreme), type.scale());
            case DOUBLE ->
                extreme && random.nextBoolean()
                        ? SPECIAL_DOUBLES[random.nextInt(SPECIAL_DOUBLES.length)]
                        : random.nextInt(-40, 40) / 4.0;
            case VARCHAR ->
                Stream.generate(() -> pick(LETTERS.subList(0, extreme ? LETTERS.size() : 4)))
                        .limit(random.nextInt(6))
                        .collect(Collectors.joining());
            case INTERVAL ->
                new Interval(
                        random.nextInt(-1, 2),
                        15 * random.nextInt(-2, 3),
                        Interval.MICROS_PER_DAY / 2 * random.nextInt(-2, 3));
            default -> throw new IllegalArgumentException(type.toString());
        };
    }

    private FlatVector values(DataType type, int size, boolean extreme) {
        long[] nulls = nulls(size);
        List<Object> values = IntStream.range(0, size)
                .mapToObj(row -> value(type, extreme || (nulls != null && Bitmaps.get(nulls, row))))
                .toList();
        return flat(type, values).withNulls(nulls);
    }

    private long[] nulls(int size) {
        if (random.nextBoolean()) {
            return null;
        }
        long[] nulls = Bitmaps.allocate(size);
        IntStream.range(0, size).filter(row -> random.nextInt(4) == 0).forEach(row -> Bitmaps.set(nulls, row));
        return Bitmaps.count(nulls) == 0 ? null : nulls;
    }

    private BigInteger unscaled(BigInteger limit, boolean reachesNegativeLimit, boolean extreme) {
        if (!extreme) {
            return BigInteger.valueOf(random.nextInt(-9, 10));
        }
        BigInteger magnitude = switch (random.nextInt(6)) {
            case 0 -> limit.subtract(BigInteger.ONE);
            case 1 ->
                BigInteger.ONE
                        .shiftLeft(63)
                        .add(BigInteger.valueOf(random.nextInt(-1, 2)))
                        .mod(limit);
            case 2 ->
                BigInteger.TEN
                        .pow(random.nextInt(38))
                        .multiply(BigInteger.valueOf(5))
                        .mod(limit);
            default -> new BigInteger(random.nextInt(limit.bitLength() + 1), random).mod(limit);
        };
        return random.nextBoolean() ? magnitude : reachesNegativeLimit ? magnitude.not() : magnitude.negate();
    }
}
