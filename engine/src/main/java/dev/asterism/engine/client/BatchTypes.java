package dev.asterism.engine.client;

import dev.asterism.planner.statement.ParameterUses;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a parameter one type in all rows of a batch, so that one plan serves them. A program may well give it 7, 7.5 and
 * 7.25 in turn. Only parameters that are stored or compared as they are get another type, which changes no result.
 */
public final class BatchTypes {
    private BatchTypes() {}

    /** Changes the rows in place. */
    public static void unify(List<List<TypedValue>> rows, ParameterUses uses) {
        BitSet mixed = new BitSet();
        for (List<TypedValue> row : rows) {
            for (int place = 0; place < row.size(); place++) {
                if (!row.get(place).type().equals(rows.get(0).get(place).type())) {
                    mixed.set(place);
                }
            }
        }
        for (int place = mixed.nextSetBit(0); place >= 0; place = mixed.nextSetBit(place + 1)) {
            if (uses.stored().contains(place) || uses.compared().contains(place)) {
                unify(rows, place, uses.stored().contains(place));
            }
        }
    }

    private static void unify(List<List<TypedValue>> rows, int place, boolean stored) {
        DataType common = DataType.NULL;
        for (List<TypedValue> row : rows) {
            common = common(common, row.get(place).type());
            if (common == null) {
                return;
            }
        }
        // A NUMERIC keeps each value's own scale, which a column may show. A comparison is quicker with one scale.
        DataType type = stored || common.kind() != TypeKind.NUMERIC ? common : shortDecimal(rows, place);
        if (type != null) {
            rows.forEach(row -> row.set(place, converted(row.get(place), type)));
        }
    }

    /** Null if no type holds the values of both exactly. */
    private static @Nullable DataType common(DataType one, DataType other) {
        if (one.equals(other) || other.kind() == TypeKind.NULL) {
            return one;
        } else if (one.kind() == TypeKind.NULL) {
            return other;
        } else if (one.kind().isInteger() && other.kind().isInteger()) {
            return one.kind().compareTo(other.kind()) > 0 ? one : other;
        }
        return one.kind().isExactAtAnyScale() && other.kind().isExactAtAnyScale() ? DataType.NUMERIC : null;
    }

    /** Null if some value is too long for one. */
    private static @Nullable DataType shortDecimal(List<List<TypedValue>> rows, int place) {
        int scale = 0;
        int wholeDigits = 0;
        for (List<TypedValue> row : rows) {
            Object value = row.get(place).value();
            if (value == null) {
                continue;
            }
            BigDecimal number = Values.decimal(value);
            if (number == null) {
                return null;
            }
            scale = Math.max(scale, number.scale());
            wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
        }
        return wholeDigits + scale <= DataType.MAX_SHORT_PRECISION
                ? DataType.decimal(DataType.MAX_SHORT_PRECISION, scale)
                : null;
    }

    private static TypedValue converted(TypedValue given, DataType type) {
        Object value = given.value();
        if (given.type().equals(type)) {
            return given;
        }
        return new TypedValue(type, value == null || type.kind().isInteger() ? value : Values.exactly(value, type));
    }
}
