package dev.asterism.planner.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** A window function or an aggregate over a window, with what Calcite's own windows cannot say. */
public final class WindowFunction extends SqlAggFunction {
    private final String function;
    private final boolean groups;
    private final boolean filtered;

    public WindowFunction(String function, RelDataType result, boolean groups, boolean filtered) {
        super(
                function + (groups ? " by groups" : "") + (filtered ? " filtered" : ""),
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(result),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                true,
                Optionality.FORBIDDEN);
        this.function = function;
        this.groups = groups;
        this.filtered = filtered;
    }

    /** The name in the executor's catalog. */
    public String function() {
        return function;
    }

    /** Whether the frame counts {@code GROUPS}, though its window says {@code ROWS}. */
    public boolean groups() {
        return groups;
    }

    /** Whether the call's last operand is the condition of {@code FILTER}. */
    public boolean filtered() {
        return filtered;
    }
}
