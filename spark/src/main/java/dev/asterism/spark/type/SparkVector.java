package dev.asterism.spark.type;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.WideVector;
import java.math.BigDecimal;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows Spark a vector of a plain type, without copying it. */
public final class SparkVector extends ColumnVector {
    private static final long[] NO_LONGS = {};

    private final FlatVector vector;
    private final long[] longs;

    public SparkVector(DataType type, FlatVector vector) {
        super(SparkTypes.toSpark(type));
        this.vector = vector;
        this.longs = vector instanceof LongVector integers ? integers.values() : NO_LONGS;
    }

    @Override
    public boolean hasNull() {
        return vector.mayHaveNulls();
    }

    @Override
    public int numNulls() {
        return Bitmaps.count(vector.nulls());
    }

    @Override
    public boolean isNullAt(int row) {
        return vector.isNull(row);
    }

    @Override
    public boolean getBoolean(int row) {
        return longs[row] != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) longs[row];
    }

    @Override
    public short getShort(int row) {
        return (short) longs[row];
    }

    @Override
    public int getInt(int row) {
        return (int) longs[row];
    }

    @Override
    public long getLong(int row) {
        return longs[row];
    }

    @Override
    public float getFloat(int row) {
        return (float) getDouble(row);
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleVector) vector).values()[row];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        return vector instanceof WideVector wide
                ? Decimal.apply(
                        new BigDecimal(Values.bigInteger(wide.high(row), wide.lows()[row]), scale), precision, scale)
                : Decimal.createUnsafe(longs[row], precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        BytesVector text = (BytesVector) vector;
        return isNullAt(row) ? null : UTF8String.fromBytes(text.data(), text.offsets()[row], text.length(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : ((BytesVector) vector).getBytes(row);
    }

    @Override
    public ColumnarArray getArray(int row) {
        throw notNested();
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw notNested();
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        throw notNested();
    }

    private static UnsupportedOperationException notNested() {
        return new UnsupportedOperationException("Asterism has no nested types");
    }

    @Override
    public void close() {}
}
