package dev.asterism.executor.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuotientsTest {
    @Test
    void shortNumbersDivideAndAreCutAsAnyOthers() {
        Random random = new Random(5);
        for (int round = 0; round < 50_000; round++) {
            BigDecimal dividend = BigDecimal.valueOf(digits(random), random.nextInt(round % 2 == 0 ? 4 : 19));
            BigDecimal divisor = BigDecimal.valueOf(digits(random), random.nextInt(round % 3 == 0 ? 19 : 4));
            if (divisor.signum() == 0) {
                continue;
            }
            BigDecimal expected = Quotients.of(dividend, divisor);
            // The dividend, with the places that it gets, would outgrow 128 bits.
            if (expected.precision() + divisor.precision() >= DataType.MAX_PRECISION) {
                continue;
            }
            VectorBuilder out = new VectorBuilder(Layout.BYTES, 1);
            new Quotients.OfShort(dividend.scale(), divisor.scale(), out)
                    .append(
                            dividend.unscaledValue().longValueExact(),
                            divisor.unscaledValue().longValueExact());
            BytesVector quotient = (BytesVector) out.build();
            VectorBuilder general = new VectorBuilder(Layout.BYTES, 1);
            NumericBytes.append(expected, general);
            assertThat(quotient.getBytes(0))
                    .as("%s / %s", dividend, divisor)
                    .isEqualTo(((BytesVector) general.build()).getBytes(0));

            BigDecimal cut = expected.setScale(random.nextInt(20), RoundingMode.DOWN);
            NumericVector shortened = NumericVector.cut(quotient, cut.scale());
            assertThat(shortened == null ? null : NumericBytes.read(shortened, 0))
                    .isEqualTo(cut.precision() > DataType.MAX_SHORT_PRECISION ? null : cut);
        }
    }

    /** Numbers near powers of ten give quotients whose rounding carries. */
    private static long digits(Random random) {
        long size = random.nextBoolean()
                ? random.nextLong() >>> (4 + random.nextInt(60))
                : Decimals.powerOfTen(random.nextInt(18)) + random.nextInt(3) - 1;
        return random.nextBoolean() ? size : -size;
    }
}
