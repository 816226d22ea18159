package dev.asterism.executor.function;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.CastKernels;
import dev.asterism.executor.kernel.CatalogCasts;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.ElementCodec;
import java.util.List;

/** What is known of a cast from its two types alone. */
public final class Casts {
    private Casts() {}

    /** Whether every value is held the same way in both types, so that there is nothing to do. */
    public static boolean isIdentity(DataType from, DataType to) {
        if (from.equals(to)) {
            return true;
        }
        if (!from.parts().isEmpty()) {
            return TypeRules.inEachPart(
                    from, to, (one, other) -> isIdentity(one, other) && ElementCodec.of(one) == ElementCodec.of(other));
        }
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (source.isExact() && target.isExact()) {
            return from.layout() == to.layout()
                    && from.scale() == to.scale()
                    && ((source == target && source.isInteger()) || holdsEveryNumber(from, to));
        }
        if ((source == target && source != TypeKind.ENUM) || (source == TypeKind.CHAR && target == TypeKind.VARCHAR)) {
            return from.layout() == Layout.BYTES ? holdsEveryLength(from, to) : from.precision() <= to.precision();
        }
        return source == TypeKind.REAL && target == TypeKind.DOUBLE;
    }

    public static boolean canFail(DataType from, DataType to, boolean assignment) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (source == TypeKind.NULL || isIdentity(from, to)) {
            return false;
        }
        if (target.isText()) {
            return assignment && to.precision() > 0 && !(source.isText() && holdsEveryLength(from, to));
        }
        if (!from.parts().isEmpty()) {
            return !TypeRules.inEachPart(from, to, (one, other) -> !canFail(one, other, assignment));
        }
        if (target == TypeKind.NUMERIC) {
            return source.isText();
        }
        if (source.isExact()) {
            return target.isExact() && !holdsEveryNumber(from, to);
        }
        if (source == TypeKind.BOOLEAN) {
            return target == TypeKind.DECIMAL;
        }
        return !(source == TypeKind.DATE && target == TypeKind.TIMESTAMP)
                && !(source == TypeKind.TIMESTAMP && target == TypeKind.DATE);
    }

    /** Whether the result depends on the session's time zone. */
    public static boolean dependsOnZone(DataType from, DataType to) {
        if (!from.parts().isEmpty() && !to.parts().isEmpty()) {
            return !TypeRules.inEachPart(from, to, (one, other) -> !dependsOnZone(one, other));
        }
        return from.holds(TypeKind.TIMESTAMP_TZ) != to.holds(TypeKind.TIMESTAMP_TZ);
    }

    /** Whether the result depends on the catalog and the search path. */
    public static boolean readsCatalog(DataType from, DataType to) {
        return CatalogCasts.readsCatalog(from, to);
    }

    /** A kernel for one thread. Fails with 42846 when the types have no cast. */
    public static Kernel kernel(DataType from, DataType to, boolean assignment, EvaluationContext context) {
        if (!TypeRules.canCast(from, to)) {
            throw new AsterismException(SqlState.CANNOT_CAST, "cannot cast %s to %s".formatted(from, to));
        }
        return CastKernels.of(new Binding(List.of(from), to, context), !assignment);
    }

    private static boolean holdsEveryNumber(DataType from, DataType to) {
        int spare = TypeRules.wholeDigits(to) - TypeRules.wholeDigits(from);
        // Rounding may carry into another digit, and an integer type does not fill its first.
        boolean needsSpare = to.scale() < from.scale() || to.kind().isInteger();
        return needsSpare ? spare > 0 : spare >= 0;
    }

    private static boolean holdsEveryLength(DataType from, DataType to) {
        return to.precision() == 0 || (from.precision() != 0 && from.precision() <= to.precision());
    }
}
