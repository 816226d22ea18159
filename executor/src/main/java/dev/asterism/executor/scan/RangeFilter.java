package dev.asterism.executor.scan;

import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Keeps values from {@code low} to {@code high}, as they are stored. */
final class RangeFilter extends IntegerFilter {
    private static final double SIMD_COST = 0.25;
    private static final BigDecimal SMALLEST = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(Interval.MICROS_PER_DAY);

    private final long low;
    private final long high;

    private RangeFilter(int channel, long low, long high) {
        super(channel);
        this.low = low;
        this.high = high;
    }

    /** The filter that means the same as a comparison; null when none does. */
    static @Nullable RangeFilter of(ColumnComparison comparison) {
        DataType stored = comparison.column().type();
        Relation relation = comparison.relation();
        if (stored.layout() != Layout.LONG || relation == Relation.NOT_EQUAL) {
            return null;
        }
        BigDecimal floor = inStoredUnits(comparison, RoundingMode.FLOOR);
        BigDecimal ceiling = inStoredUnits(comparison, RoundingMode.CEILING);
        BigDecimal low = switch (relation) {
            case GREATER -> floor.add(BigDecimal.ONE);
            case LESS, LESS_OR_EQUAL -> SMALLEST;
            default -> ceiling;
        };
        BigDecimal high = switch (relation) {
            case LESS -> ceiling.subtract(BigDecimal.ONE);
            case GREATER, GREATER_OR_EQUAL -> LARGEST;
            default -> floor;
        };
        low = low.max(SMALLEST);
        high = high.min(LARGEST);
        int channel = comparison.column().channel();
        return low.compareTo(high) > 0
                ? new RangeFilter(channel, 1, 0)
                : new RangeFilter(channel, low.longValueExact(), high.longValueExact());
    }

    /** The value, rounded to the column's step. A literal finer than the column must not be rounded to a match. */
    private static BigDecimal inStoredUnits(ColumnComparison comparison, RoundingMode rounding) {
        DataType stored = comparison.column().type();
        if (comparison.value() instanceof BigDecimal decimal) {
            return decimal.movePointRight(stored.scale()).setScale(0, rounding);
        }
        LongVector single = (LongVector) Values.single(comparison.valueType(), comparison.value());
        BigDecimal value = BigDecimal.valueOf(single.values()[0]);
        if (stored.kind() != TypeKind.DATE || comparison.valueType().kind() != TypeKind.TIMESTAMP) {
            return value.movePointRight(stored.scale());
        }
        int infinite = Infinity.signOf(comparison.value());
        return infinite != 0 ? BigDecimal.valueOf(infinite * Infinity.DAY) : value.divide(MICROS_PER_DAY, 0, rounding);
    }

    /** The values that pass both, which are on one column. */
    RangeFilter intersect(RangeFilter other) {
        return new RangeFilter(channel(), Math.max(low, other.low), Math.min(high, other.high));
    }

    @Override
    public double cost() {
        return SimdWarmUp.kernels() == null ? 1 : SIMD_COST;
    }

    @Override
    Coverage coverage(long minimum, long maximum) {
        if (low > high || maximum < low || minimum > high) {
            return Coverage.NONE;
        }
        return low <= minimum && maximum <= high ? Coverage.ALL : Coverage.SOME;
    }

    @Override
    boolean applyNarrow(NarrowBlock block, BlockCursor cursor) {
        long base = block.base();
        long top = base + block.maxOffset();
        if (top < base) {
            return false;
        }
        if (coverage(base, top) == Coverage.NONE) {
            cursor.selection().keep(0);
        } else {
            cursor.selection()
                    .keepBetween(block, (int) (Math.max(low, base) - base), (int) (Math.min(high, top) - base));
        }
        return true;
    }

    @Override
    int select(long[] values, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += (values[i] >= low ? 1 : 0) & (values[i] <= high ? 1 : 0);
        }
        return kept;
    }
}
