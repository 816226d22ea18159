package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A window function or an aggregate, over a frame. */
public record WindowCall(
        AggregateCall call, boolean ignoreNulls, Unit unit, Bound start, Bound end, Exclusion exclusion)
        implements Serializable {

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public enum BoundKind {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /** One end of a frame. The offset uses no column: a number, or an interval for a range over dates and times. */
    public record Bound(BoundKind kind, @Nullable Expression offset) implements Serializable {}
}
