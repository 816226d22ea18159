package dev.asterism.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumericBytesTest {
    private static final KeyForm FORM = KeyForm.of(DataType.NUMERIC);

    @Test
    void keepsDigitsAndScalesAndOrdersByValue() {
        Random random = new Random(17);
        for (int round = 0; round < 20_000; round++) {
            BigDecimal left = number(random);
            BigDecimal right = switch (round % 3) {
                case 0 -> left.setScale(left.scale() + random.nextInt(20));
                case 1 -> left.add(BigDecimal.valueOf(random.nextInt(3) - 1, random.nextInt(40)));
                default -> number(random);
            };
            FlatVector stored =
                    VectorCodec.decode(VectorCodec.encode(NumericVector.whereSuited(single(left), DataType.NUMERIC)));
            assertThat(Values.read(DataType.NUMERIC, stored, 0)).isEqualTo(left);
            assertThat(Values.read(DataType.NUMERIC, single(right), 0)).isEqualTo(right);
            assertThat(order(stored, single(right)))
                    .as("%s and %s", left, right)
                    .isEqualTo(left.compareTo(right));
        }
    }

    @Test
    void ordersTheExtremes() {
        BigDecimal largest = new BigDecimal("9e131071");
        BigDecimal smallest = new BigDecimal("1e-16383");
        List<Number> rising = List.of(
                Double.NEGATIVE_INFINITY,
                largest.negate(),
                BigDecimal.valueOf(Long.MIN_VALUE),
                smallest.negate(),
                BigDecimal.ZERO,
                smallest,
                largest,
                Double.POSITIVE_INFINITY,
                Double.NaN);
        for (int next = 1; next < rising.size(); next++) {
            assertThat(order(single(rising.get(next - 1)), single(rising.get(next))))
                    .isEqualTo(-1);
        }
    }

    private static int order(FlatVector left, FlatVector right) {
        int byKeys = Integer.signum(FORM.keys(left).compare(0, FORM.keys(right), 0));
        assertThat(Integer.signum(FORM.compare(left, 0, right, 0))).isEqualTo(byKeys);
        return byKeys;
    }

    private static FlatVector single(Number value) {
        return Values.single(DataType.NUMERIC, value);
    }

    private static BigDecimal number(Random random) {
        BigInteger digits = new BigInteger(random.nextInt(random.nextBoolean() ? 70 : 300), random)
                .multiply(BigInteger.TEN.pow(random.nextInt(4) == 0 ? random.nextInt(20) : 0));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(45));
    }
}
