package dev.asterism.spark.type;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Collections;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Moves values of plain types between Spark's internal rows and Asterism's vectors. */
public final class SparkValues {
    private SparkValues() {}

    /** Appends a field, or fails if Asterism has no such value: a date past 29999, or text that is not Unicode. */
    public static void append(DataType type, InternalRow row, int field, VectorBuilder values) {
        if (row.isNullAt(field)) {
            values.appendNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> values.appendLong(row.getBoolean(field) ? 1 : 0);
            case TINYINT -> values.appendLong(row.getByte(field));
            case SMALLINT -> values.appendLong(row.getShort(field));
            case INTEGER -> values.appendLong(row.getInt(field));
            case BIGINT -> values.appendLong(row.getLong(field));
            case REAL -> values.appendDouble(row.getFloat(field));
            case DOUBLE -> values.appendDouble(row.getDouble(field));
            case DATE -> values.appendLong(TimeValues.checkDate(row.getInt(field)));
            case TIMESTAMP, TIMESTAMP_TZ -> values.appendLong(TimeValues.checkTimestamp(row.getLong(field)));
            case DECIMAL -> appendDecimal(type, row.getDecimal(field, type.precision(), type.scale()), values);
            case VARCHAR -> {
                byte[] text = row.getUTF8String(field).getBytes();
                Utf8.validate(text, 0, text.length);
                values.appendBytes(text, 0, text.length);
            }
            case VARBINARY -> {
                byte[] bytes = row.getBinary(field);
                values.appendBytes(bytes, 0, bytes.length);
            }
            default -> throw new IllegalArgumentException("Spark has no " + type);
        }
    }

    private static void appendDecimal(DataType type, Decimal value, VectorBuilder values) {
        if (type.layout() == Layout.LONG && value.scale() == type.scale()) {
            values.appendLong(value.toUnscaledLong());
        } else {
            Values.append(type, value.toJavaBigDecimal(), values);
        }
    }

    /** A literal for a value in Spark's internal form; null if Asterism has no such value. */
    public static Expression.@Nullable Literal literal(DataType type, @Nullable Object internal) {
        VectorBuilder value = new VectorBuilder(type.layout(), 1);
        try {
            append(
                    type,
                    InternalRow.fromSeq(CollectionConverters.asScala(Collections.singletonList(internal))
                            .toSeq()),
                    0,
                    value);
        } catch (AsterismException beyondAsterism) {
            return null;
        }
        return new Expression.Literal(Values.read(type, value.build(), 0), type);
    }

    /** Spark's internal form of a boxed value. */
    public static @Nullable Object internal(DataType type, @Nullable Object boxed) {
        ColumnVector value = new SparkVector(type, Values.single(type, boxed));
        return new ColumnarBatch(new ColumnVector[] {value}, 1).getRow(0).copy().get(0, value.dataType());
    }
}
