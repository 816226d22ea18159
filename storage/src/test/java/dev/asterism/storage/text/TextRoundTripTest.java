package dev.asterism.storage.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TextRoundTripTest {
    private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");

    private final Random random = new Random(754);

    @Test
    void whatIsWrittenReadsBack() {
        for (int i = 0; i < 2_000; i++) {
            long micros = random.nextLong(-62_000_000_000_000_000L, 250_000_000_000_000_000L);
            roundTrip(DataType.BIGINT, random.nextLong() >> random.nextInt(64));
            roundTrip(DataType.DOUBLE, Double.longBitsToDouble(random.nextLong()));
            roundTrip(DataType.REAL, (double) Float.intBitsToFloat(random.nextInt()));
            roundTrip(DataType.decimal(38, 7), new BigDecimal(new BigInteger(random.nextInt(126), random).negate(), 7));
            roundTrip(DataType.TIMESTAMP, TimeValues.dateTime(micros));
            roundTrip(DataType.TIMESTAMP_TZ, Values.instant(micros));
            roundTrip(DataType.TIME, TimeValues.dateTime(micros).toLocalTime());
            roundTrip(
                    DataType.INTERVAL,
                    new Interval(random.nextInt(-30, 30), random.nextInt(-2, 3), micros >> random.nextInt(64)));
            roundTrip(DataType.UUID, new UUID(random.nextLong(), random.nextLong()));
        }
    }

    @Test
    void shortNumbersReadAsJavaReadsThem() {
        for (int i = 0; i < 5_000; i++) {
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(14, 64), random.nextInt(20))
                    .toPlainString();
            assertThat(ValueParser.of(DataType.DOUBLE, ZONE).parse(text)).isEqualTo(Double.parseDouble(text));
            assertThat(ValueParser.of(DataType.decimal(20, 4), ZONE).parse(text))
                    .isEqualTo(new BigDecimal(text).setScale(4, RoundingMode.HALF_UP));
        }
    }

    @Test
    void anyTextIsReadOrRefusedOnOneLine() {
        List<String> pieces = List.of(
                "0",
                "1",
                "12",
                "2024",
                "99999999999999999999",
                "-",
                "+",
                ".",
                ":",
                " ",
                "e",
                "T",
                "P",
                "\n",
                "\\",
                "x",
                "day",
                "jan",
                "pm",
                "Z",
                "é");
        List<DataType> types = List.of(
                DataType.BOOLEAN,
                DataType.SMALLINT,
                DataType.BIGINT,
                DataType.REAL,
                DataType.DOUBLE,
                DataType.decimal(5, 2),
                DataType.decimal(38, 30),
                DataType.DATE,
                DataType.TIME,
                DataType.TIMESTAMP_TZ,
                DataType.INTERVAL,
                DataType.UUID,
                DataType.VARBINARY,
                DataType.character(2));
        for (int i = 0; i < 3_000; i++) {
            String start = List.of("", "", "2024-02-29 ", "2024-02-29 1:02").get(random.nextInt(4));
            String text = start
                    + random.ints(random.nextInt(6), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            for (DataType type : types) {
                try {
                    roundTrip(type, ValueParser.of(type, ZONE).parse(text));
                } catch (AsterismException refusal) {
                    assertThat(refusal.state().code()).startsWith("22");
                    assertThat(refusal.getMessage()).doesNotContain("\n");
                }
            }
        }
    }

    @Test
    void textMustBeUtf8() {
        VectorBuilder out = new VectorBuilder(Layout.BYTES, 1);
        assertThatThrownBy(() ->
                        ValueParser.of(DataType.VARCHAR, ZONE).append(new byte[] {'a', (byte) 0xE9}, 0, 2, out))
                .hasMessageContaining("not valid UTF-8");
        assertThat(out.size()).isZero();
    }

    private static void roundTrip(DataType type, Object value) {
        String text = ValueFormatter.of(type, ZONE).format(value);
        assertThat(ValueParser.of(type, ZONE).parse(text)).as(text).isEqualTo(value);
    }
}
