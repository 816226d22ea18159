package dev.asterism.engine.client;

import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;

/** Shows a vector to the client as it is, with no copy. */
public final class VectorColumn implements FrameColumn {
    private final DataType type;
    private final FlatVector vector;

    public VectorColumn(DataType type, FlatVector vector) {
        this.type = type;
        this.vector = vector;
    }

    @Override
    public boolean isNull(int row) {
        return vector.isNull(row);
    }

    @Override
    public long getLong(int row) {
        return vector instanceof LongVector longs ? longs.values()[row] : ((WideVector) vector).lows()[row];
    }

    @Override
    public long getHigh(int row) {
        if (vector instanceof WideVector wides) {
            return type.kind() == TypeKind.UUID ? wides.high(row) ^ Long.MIN_VALUE : wides.high(row);
        }
        return getLong(row) >> 63;
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleVector) vector).values()[row];
    }

    @Override
    public byte[] getBytes(int row) {
        return type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY
                ? ((BytesVector) vector).getBytes(row)
                : getString(row).getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String getString(int row) {
        if (!type.kind().isText() && type.kind() != TypeKind.VARBINARY) {
            return ValueFormatter.of(type, ZoneOffset.UTC).format(vector, row);
        }
        String text = ((BytesVector) vector).getString(row);
        if (type.kind() == TypeKind.CHAR) {
            return text + " ".repeat(Math.max(0, type.precision() - text.codePointCount(0, text.length())));
        }
        return text;
    }
}
