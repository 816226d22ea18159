package dev.asterism.formats.parquet;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.List;

/** Writes {@code NUMERIC}, whose values have scales of their own, as one of Parquet's decimals, which has one for a whole file. */
final class UnsizedDecimals {
    /** Has room for the places of an ordinary quotient, and is the same in most files, so that they can be read together. */
    static final DataType USUAL = DataType.decimal(DataType.MAX_PRECISION, 20);

    private UnsizedDecimals() {}

    /** The usual type, unless a file's first values need more digits on one side of the point. */
    static DataType typeFor(List<FlatVector> first) {
        int places = 0;
        int whole = 0;
        for (FlatVector vector : first) {
            for (int row = 0; row < vector.size(); row++) {
                if (Values.read(DataType.NUMERIC, vector, row) instanceof BigDecimal number) {
                    places = Math.max(places, number.stripTrailingZeros().scale());
                    whole = Math.max(whole, number.precision() - number.scale());
                }
            }
        }
        int scale = Math.max(places, Math.min(USUAL.scale(), DataType.MAX_PRECISION - whole));
        return DataType.decimal(DataType.MAX_PRECISION, Math.min(scale, DataType.MAX_PRECISION));
    }

    /** Nothing is rounded. */
    static FlatVector convert(FlatVector vector, DataType type, String column) {
        VectorBuilder values = new VectorBuilder(type.layout(), vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object number = Values.read(DataType.NUMERIC, vector, row);
            Object exact = number == null ? null : Values.exactly(number, type);
            if (number != null && !(exact instanceof BigDecimal decimal && decimal.precision() <= type.precision())) {
                throw new AsterismException(
                        SqlState.NUMERIC_OUT_OF_RANGE,
                        "column %s is NUMERIC, and its value %s does not fit the file's %s; cast it to a DECIMAL(p,s), DOUBLE or VARCHAR"
                                .formatted(ValueParser.quote(column), ValueParser.quote(number.toString()), type));
            }
            Values.append(type, exact, values);
        }
        return values.build();
    }
}
