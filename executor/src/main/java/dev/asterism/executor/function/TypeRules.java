package dev.asterism.executor.function;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which types convert to which, and the type that two have in common. */
public final class TypeRules {
    private TypeRules() {}

    /** The type that holds the values of both, as in {@code CASE} and {@code UNION}; null when there is none. */
    public static @Nullable DataType commonType(DataType left, DataType right) {
        TypeKind first = left.kind();
        TypeKind second = right.kind();
        if (left.equals(right) || second == TypeKind.NULL) {
            return left;
        }
        if (first == TypeKind.NULL) {
            return right;
        }
        if (first == TypeKind.ENUM) {
            return null;
        }
        if (haveLikeParts(left, right)) {
            return commonOfParts(left, right);
        }
        if (!left.parts().isEmpty()) {
            return null;
        }
        if (first.isInteger() && second.isInteger()) {
            if (left instanceof CatalogType || right instanceof CatalogType) {
                return !(left instanceof CatalogType) ? right : right instanceof CatalogType ? CatalogType.OID : left;
            }
            return first.compareTo(second) > 0 ? left : right;
        }
        if (first.isExact() && second.isExact()) {
            return decimal(Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
        }
        if (first.isExactAtAnyScale() && second.isExactAtAnyScale()) {
            return DataType.NUMERIC;
        }
        if (first.isNumeric() && second.isNumeric()) {
            return DataType.DOUBLE;
        }
        int larger = Math.max(left.precision(), right.precision());
        if ((first.isText() && second.isText()) || (first == TypeKind.VARBINARY && second == first)) {
            // Of CHAR and VARCHAR the first decides, and no value is padded to the other's length.
            boolean unlimited =
                    left.precision() == 0 || right.precision() == 0 || (first == TypeKind.CHAR && second != first);
            return DataType.of(first, unlimited ? 0 : larger);
        }
        if (first == second || (hasDate(first) && hasDate(second))) {
            return DataType.of(first.compareTo(second) > 0 ? first : second, larger);
        }
        return null;
    }

    /** The same for the elements of an array, each of which keeps the digits that it has. */
    public static @Nullable DataType commonElement(DataType left, DataType right) {
        boolean scalesDiffer = left.kind().isExact() && right.kind().isExact() && left.scale() != right.scale();
        return scalesDiffer ? DataType.NUMERIC : commonType(left, right);
    }

    private static @Nullable DataType commonOfParts(DataType left, DataType right) {
        List<DataType> parts = new ArrayList<>();
        for (DataType part : left.parts()) {
            DataType common = commonElement(part, right.parts().get(parts.size()));
            if (common == null) {
                return null;
            }
            parts.add(common);
        }
        return left instanceof RowType row ? new RowType(row.names(), List.copyOf(parts)) : new ArrayType(parts.get(0));
    }

    /** Whether both are arrays, or both rows of one length. */
    private static boolean haveLikeParts(DataType left, DataType right) {
        return !left.parts().isEmpty()
                && left.kind() == right.kind()
                && left.parts().size() == right.parts().size();
    }

    /** Whether two arrays or two rows pass a test in each of their parts. */
    static boolean inEachPart(DataType from, DataType to, BiPredicate<DataType, DataType> test) {
        return haveLikeParts(from, to)
                && IntStream.range(0, from.parts().size())
                        .allMatch(i -> test.test(from.parts().get(i), to.parts().get(i)));
    }

    /** Whether a value converts unasked, as an argument does. */
    public static boolean canCoerce(DataType from, DataType to) {
        if (!from.parts().isEmpty()) {
            return inEachPart(from, to, TypeRules::canCoerce);
        }
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (source == TypeKind.ENUM) {
            return from.equals(to);
        }
        if (source == target || source == TypeKind.NULL || (source.isText() && target.isText())) {
            return true;
        }
        if (source.isNumeric() && target.isNumeric()) {
            return numericRank(source) < numericRank(target);
        }
        return hasDate(source) && hasDate(target) && source.compareTo(target) < 0;
    }

    /** Whether a value converts when it is stored in a column. */
    public static boolean canAssign(DataType from, DataType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        return canCoerce(from, to)
                || inEachPart(from, to, TypeRules::canAssign)
                || target.isText()
                || (source.isJson() && target.isJson())
                || (source.isNumeric() && target.isNumeric())
                || (hasDate(source) && hasDate(target))
                || (target == TypeKind.TIME
                        && (source == TypeKind.TIMESTAMP
                                || source == TypeKind.TIMESTAMP_TZ
                                || source == TypeKind.INTERVAL))
                || (source == TypeKind.TIME && target == TypeKind.INTERVAL);
    }

    /** Whether {@code CAST} converts a value. */
    public static boolean canCast(DataType from, DataType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (from instanceof ArrayType && CatalogType.arrayOfVector(to) != null) {
            return false;
        }
        return canAssign(from, to)
                || inEachPart(from, to, TypeRules::canCast)
                || (source.isText() && target != TypeKind.NULL)
                || (source == TypeKind.JSONB && (target.isNumeric() || target == TypeKind.BOOLEAN))
                || (source == TypeKind.BOOLEAN && target.isNumeric())
                || (source.isInteger() && target == TypeKind.BOOLEAN);
    }

    /** A type without the limit that its size puts on values. */
    public static DataType unsized(DataType type) {
        return switch (type.kind()) {
            case CHAR, VARCHAR, VARBINARY -> DataType.of(type.kind(), 0);
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> DataType.of(type.kind(), DataType.MAX_TIME_PRECISION);
            case DECIMAL -> DataType.NUMERIC;
            case ARRAY -> new ArrayType(unsized(ArrayType.elementOf(type)));
            default -> type;
        };
    }

    /** The decimal type that holds every value of an exact type. */
    public static DataType asDecimal(DataType exact) {
        return decimal(wholeDigits(exact), exact.scale());
    }

    /** The digits that an exact type has before its point. */
    static int wholeDigits(DataType exact) {
        return switch (exact.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> exact.precision() - exact.scale();
        };
    }

    /** A sized decimal with room for these digits, or {@code NUMERIC} if none has. */
    static DataType decimal(int wholeDigits, int scale) {
        return wholeDigits + scale > DataType.MAX_PRECISION
                ? DataType.NUMERIC
                : DataType.decimal(Math.max(1, wholeDigits + scale), scale);
    }

    private static int numericRank(TypeKind kind) {
        return switch (kind) {
            case TINYINT -> 0;
            case SMALLINT -> 1;
            case INTEGER -> 2;
            case BIGINT -> 3;
            case DECIMAL -> 4;
            case NUMERIC -> 5;
            case REAL -> 6;
            default -> 7;
        };
    }

    private static boolean hasDate(TypeKind kind) {
        return kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMP_TZ;
    }
}
