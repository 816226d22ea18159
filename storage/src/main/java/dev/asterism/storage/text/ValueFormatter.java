package dev.asterism.storage.text;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import com.google.protobuf.ByteString;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.text.FloatingText;
import dev.asterism.text.Infinity;
import dev.asterism.text.TimeText;
import dev.asterism.text.ValueText;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Objects;

/** Gives the {@link ValueText} of the values in vectors of one type, which {@link ValueParser} reads back. Immutable. */
public final class ValueFormatter {
    private final DataType type;
    private final ZoneId zone;

    private ValueFormatter(DataType type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
    }

    /** Zoned timestamps are shown in the zone. */
    public static ValueFormatter of(DataType type, ZoneId zone) {
        return new ValueFormatter(type, zone);
    }

    /** The text of a value in its boxed form. */
    public String format(Object value) {
        return format(Values.single(type, value), 0);
    }

    /** The text of a row that is not NULL. */
    public String format(FlatVector vector, int row) {
        boolean stamp = type.kind() == TypeKind.TIMESTAMP || type.kind() == TypeKind.TIMESTAMP_TZ;
        if (stamp && TimeValues.isInfinite(longAt(vector, row))) {
            return Infinity.text(Long.signum(longAt(vector, row)));
        }
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, NULL -> Long.toString(longAt(vector, row));
            case REAL, DOUBLE ->
                FloatingText.format(((DoubleVector) vector).values()[row], type.kind() == TypeKind.REAL);
            case BOOLEAN, DECIMAL, NUMERIC, CHAR, VARCHAR, DATE, UUID -> ValueText.of(boxed(vector, row), zone);
            case VARBINARY -> ValueText.of(((ByteString) boxed(vector, row)).toByteArray(), zone);
            case ARRAY -> ElementTexts.array((ArrayType) type, vector, row, zone);
            case ROW -> ElementTexts.row((RowType) type, vector, row, zone);
            case JSON, JSONB -> ((BytesVector) vector).getJson(row).toString();
            case ENUM -> ((EnumType.Label) boxed(vector, row)).text();
            case TIME -> TimeText.time(longAt(vector, row));
            case TIMESTAMP -> formatTimestamp(longAt(vector, row), "");
            case TIMESTAMP_TZ -> {
                int offset = TimeValues.offsetSeconds(longAt(vector, row), zone);
                yield formatTimestamp(longAt(vector, row) + offset * MICROS_PER_SECOND, TimeText.offset(offset));
            }
            case INTERVAL -> {
                Interval interval = (Interval) boxed(vector, row);
                yield TimeText.interval(interval.months(), interval.days(), interval.micros());
            }
        };
    }

    /** The text of every row, with the same NULLs. */
    public FlatVector formatAll(FlatVector vector) {
        VectorBuilder texts = new VectorBuilder(Layout.BYTES, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row)) {
                texts.appendNull();
            } else {
                texts.appendString(format(vector, row));
            }
        }
        return texts.build();
    }

    private static long longAt(FlatVector vector, int row) {
        return ((LongVector) vector).values()[row];
    }

    private Object boxed(FlatVector vector, int row) {
        return Objects.requireNonNull(Values.read(type, vector, row));
    }

    private static String formatTimestamp(long micros, String offset) {
        return TimeText.timestamp(
                LocalDate.ofEpochDay(Math.floorDiv(micros, MICROS_PER_DAY)),
                Math.floorMod(micros, MICROS_PER_DAY),
                offset);
    }
}
