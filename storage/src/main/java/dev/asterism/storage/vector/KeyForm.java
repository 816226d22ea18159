package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a type are compared. Most types have one encoding for each value, in the order of their {@link
 * Layout}, and are their own keys. Others, in which 1.0 equals 1.00 or a month equals 30 days, give a key for each
 * value: keys are the same exactly when the values are equal, and their layout orders them as SQL orders the values.
 *
 * <p>Whatever hashes, sorts or compares works on keys, and hands on the values. Bounds, sketches and indexes store
 * keys, so a type's key form is part of the stored format.
 */
public interface KeyForm {
    static KeyForm of(DataType type) {
        return switch (type.kind()) {
            case NUMERIC -> NumericKeys.FORM;
            case INTERVAL -> IntervalKeys.FORM;
            case JSONB -> JsonKeys.FORM;
            case ARRAY, ROW -> ElementKeys.of(type);
            case BOOLEAN,
                    TINYINT,
                    SMALLINT,
                    INTEGER,
                    BIGINT,
                    REAL,
                    DOUBLE,
                    DECIMAL,
                    CHAR,
                    VARCHAR,
                    VARBINARY,
                    DATE,
                    TIME,
                    TIMESTAMP,
                    TIMESTAMP_TZ,
                    UUID,
                    JSON,
                    ENUM,
                    NULL -> PlainKeys.FORM;
        };
    }

    /** Whether the values of a type are their own keys. */
    static boolean isPlain(DataType type) {
        return of(type) instanceof PlainKeys;
    }

    /** Whether equal values of a type cannot be told apart, as 1.0 can from 1.00 and 0 from -0. */
    static boolean equalMeansSame(DataType type) {
        return isPlain(type) && !type.kind().isFloating();
    }

    /** A plain type that holds the keys of a type. It also holds its values, and tells apart those that are only equal. */
    static DataType plainType(DataType type) {
        return isPlain(type) ? type : type.layout() == Layout.BYTES ? DataType.VARBINARY : DataType.UUID;
    }

    /** The keys of some columns, which may be fewer than the types. */
    static List<FlatVector> keys(List<DataType> types, List<FlatVector> columns) {
        List<FlatVector> keys = new ArrayList<>(columns.size());
        for (FlatVector column : columns) {
            keys.add(of(types.get(keys.size())).keys(column));
        }
        return keys;
    }

    /** A key for each row, with the same NULLs. Keys have the layout of their values, which is wide or bytes. */
    FlatVector keys(FlatVector values);

    /** Orders two values that are not NULL. A form that can do so without making their keys should. */
    default int compare(FlatVector values, int row, FlatVector others, int otherRow) {
        return keys(values.gather(new int[] {row}, 1)).compare(0, keys(others.gather(new int[] {otherRow}, 1)), 0);
    }

    /** The boxed value that a block's bound stands for; null if that cannot be told. A long bound is a key cut short. */
    default @Nullable Object valueOfBound(DataType type, FlatVector bounds, int row) {
        return null;
    }
}
