package dev.asterism.executor.lookup;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Brings a value that is compared with a key column to that column's layout and scale. */
final class KeyValues {
    private KeyValues() {}

    /** Null if no value of the column can equal this one. */
    static @Nullable FlatVector equalTo(Object value, DataType valueType, DataType column) {
        return convert(value, valueType, column, true);
    }

    /** An inclusive bound, upper or lower, that keeps all that the value keeps; null if the column has no such value. */
    static @Nullable FlatVector bound(Object value, DataType valueType, DataType column) {
        return convert(value, valueType, column, false);
    }

    private static @Nullable FlatVector convert(Object value, DataType valueType, DataType column, boolean exactly) {
        if (value instanceof Long whole && column.kind().isInteger()) {
            return LongVector.of(whole);
        }
        if (!column.kind().isExactAtAnyScale()) {
            return Values.single(valueType, value);
        }
        boolean rounds = !exactly && column.kind().isExact();
        Object held = Values.exactly(
                rounds && value instanceof BigDecimal number
                        ? number.setScale(column.scale(), RoundingMode.DOWN)
                        : value,
                column);
        return held == null ? null : Values.single(column, held);
    }
}
