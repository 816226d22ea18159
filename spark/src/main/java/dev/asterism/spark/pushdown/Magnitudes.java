package dev.asterism.spark.pushdown;

import dev.asterism.executor.expression.Expression;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.storage.share.ColumnRange;
import dev.asterism.storage.share.SharedState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proves that numbers stay small: from their types if that is enough, and else from the extents' bounds. So arithmetic
 * is pushed down only where it cannot overflow, and it does not matter what either engine does when it does.
 */
public final class Magnitudes {
    /** Covers the rounding of the estimate itself. */
    private static final double MARGIN = 1.000001;

    private final FlatRow row;
    private final SharedState state;

    public Magnitudes(FlatRow row, SharedState state) {
        this.row = row;
        this.state = state;
    }

    /** The magnitude at which a type overflows. */
    static double limit(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> 0x1p7;
            case SMALLINT -> 0x1p15;
            case INTEGER -> 0x1p31;
            case BIGINT -> 0x1p63;
            case DECIMAL -> Math.pow(10, type.precision() - type.scale());
            case REAL -> Float.MAX_VALUE;
            default -> Double.MAX_VALUE;
        };
    }

    /** Whether every value of an expression is below a magnitude. */
    boolean isBelow(Expression value, double limit) {
        return bound(value, false) * MARGIN < limit || bound(value, true) * MARGIN < limit;
    }

    /** Whether its sum over any of the rows is. */
    boolean sumIsBelow(Expression value, double limit) {
        return isBelow(value, limit / Math.max(1, state.data(row.fact().id()).rowCount()));
    }

    /** NaN where a value may be NaN. */
    private double bound(Expression value, boolean readingBounds) {
        List<Expression> operands = value.operands();
        if (value instanceof Expression.Literal literal) {
            return magnitude(literal.value());
        } else if (value instanceof Expression.Column column && readingBounds) {
            return stored(row.fields().get(column.channel()));
        } else if (value instanceof Expression.Cast cast) {
            return bound(cast.operand(), readingBounds);
        } else if (value instanceof Expression.Call call
                && List.of("+", "-", "*").contains(call.function())) {
            double left = bound(operands.get(0), readingBounds);
            double right = bound(operands.get(1), readingBounds);
            return call.function().equals("*") ? left * right : left + right;
        } else if (value instanceof Expression.Call call
                && List.of("negate", "abs").contains(call.function())) {
            return bound(operands.get(0), readingBounds);
        } else if (value instanceof Expression.Case || value instanceof Expression.Coalesce) {
            return operands.stream()
                    .filter(operand -> operand.type().kind().isNumeric())
                    .mapToDouble(operand -> bound(operand, readingBounds))
                    .reduce(0, Math::max);
        }
        return limit(value.type());
    }

    private double stored(FlatRow.Field field) {
        long tableId = row.tableOf(field).id();
        DataType type = field.column().type();
        double largest = 0;
        for (Part part : state.parts(tableId)) {
            ColumnRange range = state.range(tableId, part, field.column().id());
            if (range.hasValues()) {
                for (FlatVector end : List.of(range.minimum(), range.maximum())) {
                    largest = Math.max(largest, end.isNull(0) ? Double.NaN : magnitude(Values.read(type, end, 0)));
                }
            }
        }
        return largest;
    }

    private static double magnitude(@Nullable Object number) {
        return number == null ? 0 : Math.abs(((Number) number).doubleValue());
    }
}
