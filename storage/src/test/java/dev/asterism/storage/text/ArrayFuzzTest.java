package dev.asterism.storage.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Random arrays keep their elements and their order, and random text is read as an array or refused. */
class ArrayFuzzTest {
    private static final List<String> PIECES = List.of(
            "{",
            "}",
            ",",
            "\"",
            "\\",
            " ",
            "\t",
            "NULL",
            "null",
            "a",
            "1",
            "-",
            "é",
            "\uD83D\uDE00",
            "\0",
            "\1",
            "[1:2]=",
            "[",
            "abcdefghi");

    private final Random random = new Random(18);

    @Test
    void anyTextIsReadOrRefused() {
        int read = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            String text = random.nextInt(4) == 0 ? pieces(8) : "{" + pieces(6) + "}";
            ArrayType type = random.nextInt(4) == 0 ? new ArrayType(DataType.INTEGER) : ArrayType.OF_TEXT;
            try {
                Object array = ValueParser.of(type, ZoneOffset.UTC).parse(text);
                assertThat(throughText(type, array)).as(text).isEqualTo(array);
                read++;
            } catch (AsterismException refusal) {
                assertThat(refusal.state().code()).as(text).matches("22P02|22003|0A000");
            }
        }
        assertThat(read).isGreaterThan(2000);
    }

    @Test
    void keysOrderAsTheElementsDo() {
        List<Double> doubles = List.of(0.0, -0.0, 1.5, -1.5, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE);
        check(DataType.VARCHAR, () -> pieces(2));
        check(DataType.INTEGER, () -> (long) (random.nextInt() >> random.nextInt(32)));
        check(DataType.BIGINT, () -> random.nextLong() >> random.nextInt(64));
        check(DataType.DOUBLE, () -> doubles.get(random.nextInt(doubles.size())));
        check(DataType.UUID, () -> new UUID(random.nextInt(3) - 1, random.nextInt(3) - 1));
        check(DataType.NUMERIC, () -> BigDecimal.valueOf(5L * random.nextInt(5) - 10, random.nextInt(2)));
        check(DataType.INTERVAL, () -> new Interval(random.nextInt(2), 30 * random.nextInt(2), 0));
    }

    private void check(DataType element, Supplier<Object> values) {
        ArrayType type = new ArrayType(element);
        for (int trial = 0; trial < 1000; trial++) {
            List<@Nullable Object> left = array(values);
            List<@Nullable Object> right = array(values);
            assertThat(throughText(type, left)).isEqualTo(left);
            assertThat(Integer.signum(compare(type, left, right)))
                    .as(left + " and " + right)
                    .isEqualTo(Integer.signum(Arrays.compare(
                            left.toArray(), right.toArray(), Comparator.nullsLast((a, b) -> compare(element, a, b)))));
        }
    }

    private static int compare(DataType type, Object left, Object right) {
        return KeyForm.of(type).compare(Values.single(type, left), 0, Values.single(type, right), 0);
    }

    private static Object throughText(ArrayType type, Object array) {
        return ValueParser.of(type, ZoneOffset.UTC)
                .parse(ValueFormatter.of(type, ZoneOffset.UTC).format(array));
    }

    private List<@Nullable Object> array(Supplier<Object> values) {
        List<@Nullable Object> array = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            array.add(random.nextInt(5) == 0 ? null : values.get());
        }
        return array;
    }

    private String pieces(int most) {
        return random.ints(random.nextInt(most + 1), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }
}
