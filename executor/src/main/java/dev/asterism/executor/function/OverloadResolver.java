package dev.asterism.executor.function;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the overload that a call's arguments suit best, and gives a type to those that have none. */
final class OverloadResolver {
    private static final Pattern INTEGER = Pattern.compile("\\s*[+-]?\\d{1,18}\\s*");
    private static final Pattern DECIMAL = Pattern.compile("\\s*[+-]?(\\d{1,19}\\.?\\d{0,19}|\\.\\d{1,38})\\s*");
    private static final int TEXT_COST = 1;
    private static final int GUESS_COST = 4;
    /** A quoted literal is taken for an array only where nothing else fits. */
    private static final int ARRAY_GUESS_COST = 20;

    private final CallSite site;
    private final boolean stringsAdapt;

    /** With {@code stringsAdapt}, string literals take the type of their parameter, as a bare NULL always does. */
    OverloadResolver(CallSite site, boolean stringsAdapt) {
        this.site = site;
        this.stringsAdapt = stringsAdapt;
    }

    @Nullable
    ResolvedFunction resolve(String name, List<Overload> overloads) {
        Overload best = null;
        long bestCost = Accepts.REFUSED;
        for (Overload overload : overloads) {
            long cost = overload.takes(site.count()) ? cost(overload) : Accepts.REFUSED;
            if (cost < bestCost) {
                best = overload;
                bestCost = cost;
            }
        }
        return best == null ? null : new ResolvedFunction(name, best, new CallSite(parameters(best), site.literals()));
    }

    private long cost(Overload overload) {
        long cost = 0;
        for (int argument = 0; argument < site.count(); argument++) {
            Accepts accepts = overload.parameter(argument);
            cost += isUntyped(argument) ? untypedCost(accepts, argument) : accepts.cost(site.type(argument));
        }
        return cost >= Accepts.REFUSED || elementType(overload) != null ? cost : Accepts.REFUSED;
    }

    /** An untyped argument is taken to be like the others, or else to be text. */
    private int untypedCost(Accepts accepts, int argument) {
        if (accepts == Accepts.ANY) {
            return accepts.cost(DataType.VARCHAR);
        }
        // Operators such as - mean JSON only where an operand is known to be JSON.
        if (accepts.usualType().kind().isJson() && typedSibling(accepts) == null) {
            return 3 * GUESS_COST;
        }
        if (accepts.usualType() instanceof ArrayType
                && accepts != Accepts.TEXT_ARRAY
                && typedSibling(accepts) == null) {
            return ARRAY_GUESS_COST;
        }
        int cost = typedSibling(accepts) != null ? 0 : accepts == Accepts.TEXT ? TEXT_COST : GUESS_COST;
        boolean unlikely = accepts == Accepts.WHOLE
                && site.literal(argument) instanceof String text
                && !INTEGER.matcher(text).matches();
        return unlikely ? cost + GUESS_COST : cost;
    }

    private List<DataType> parameters(Overload overload) {
        if (site.count() > 0 && overload.parameter(0) == Accepts.COMMON) {
            return Collections.nCopies(site.count(), commonType());
        }
        DataType element = Objects.requireNonNull(elementType(overload));
        return IntStream.range(0, site.count())
                .mapToObj(argument -> parameter(overload.parameter(argument), argument, element))
                .toList();
    }

    private DataType parameter(Accepts accepts, int argument, DataType element) {
        if (accepts == Accepts.ARRAY || accepts == Accepts.ELEMENT) {
            return accepts == Accepts.ARRAY ? new ArrayType(element) : element;
        }
        return isUntyped(argument) ? untypedType(accepts, argument) : accepts.typeOf(site.type(argument));
    }

    /** The type that the arrays and the elements among the arguments share; null if they have none in common. */
    private @Nullable DataType elementType(Overload overload) {
        DataType common = DataType.NULL;
        boolean anyUntyped = false;
        for (int argument = 0; argument < site.count(); argument++) {
            Accepts accepts = overload.parameter(argument);
            if (accepts != Accepts.ARRAY && accepts != Accepts.ELEMENT) {
                continue;
            }
            anyUntyped |= isUntyped(argument);
            common = isUntyped(argument)
                    ? common
                    : TypeRules.commonElement(common, ArrayType.elementOf(site.type(argument)));
            if (common == null) {
                return null;
            }
        }
        return common.kind() == TypeKind.NULL ? DataType.VARCHAR : anyUntyped ? TypeRules.unsized(common) : common;
    }

    private DataType untypedType(Accepts accepts, int argument) {
        if (accepts != Accepts.WHOLE && accepts != Accepts.EXACT) {
            return accepts.usualType();
        }
        if (site.literal(argument) instanceof String text
                && DECIMAL.matcher(text).matches()) {
            BigDecimal value = new BigDecimal(text.trim());
            if (accepts == Accepts.EXACT) {
                return TypeRules.decimal(Math.max(value.precision() - value.scale(), 0), value.scale());
            }
            if (value.toBigInteger().bitLength() >= Integer.SIZE) {
                return DataType.BIGINT;
            }
        }
        return DataType.BIGINT.equals(typedSibling(accepts)) ? DataType.BIGINT : accepts.usualType();
    }

    private DataType commonType() {
        DataType common = DataType.NULL;
        for (int argument = 0; argument < site.count(); argument++) {
            common = isUntyped(argument) ? common : widen(common, site.type(argument));
        }
        for (int argument = 0; argument < site.count(); argument++) {
            if (isUntyped(argument) && site.literal(argument) instanceof String) {
                common = withRoomFor(common, argument);
            }
        }
        return common.kind() == TypeKind.NULL ? DataType.VARCHAR : common;
    }

    /** A string literal takes the kind of the other arguments, but is not cut to their size. */
    private DataType withRoomFor(DataType type, int literal) {
        return type.kind() == TypeKind.DECIMAL
                ? widen(type, untypedType(Accepts.EXACT, literal))
                : TypeRules.unsized(type);
    }

    private static DataType widen(DataType type, DataType other) {
        DataType common = TypeRules.commonType(type, other);
        if (common == null) {
            throw new AsterismException(
                    SqlState.DATATYPE_MISMATCH, "types %s and %s cannot be matched".formatted(type, other));
        }
        return common;
    }

    private @Nullable DataType typedSibling(Accepts accepts) {
        for (int argument = 0; argument < site.count(); argument++) {
            if (!isUntyped(argument) && accepts.cost(site.type(argument)) == 0) {
                return site.type(argument);
            }
        }
        return null;
    }

    private boolean isUntyped(int argument) {
        return site.type(argument).kind() == TypeKind.NULL
                || (stringsAdapt && site.literal(argument) instanceof String);
    }
}
