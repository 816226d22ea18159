package dev.asterism.planner.algebra;

import dev.asterism.planner.type.TypeMapping;
import dev.asterism.storage.type.DataType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;

/**
 * A cast to the type of its call. It stands in for Calcite's CAST, which Calcite folds and removes by rules that are not
 * ours. The name holds the type, since that is how Calcite tells two calls apart.
 */
public final class Conversion extends SqlFunction {
    private final boolean assignment;

    private Conversion(DataType target, RelDataType result, boolean assignment) {
        super(
                (assignment ? "assign to " : "cast to ") + target,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(result),
                null,
                null,
                SqlFunctionCategory.SYSTEM);
        this.assignment = assignment;
    }

    /** Converts a value, unless it has the type already. An assignment fails on text that a cast would cut. */
    public static RexNode of(RexBuilder builder, RexNode value, DataType target, boolean assignment) {
        if (TypeMapping.toDataType(value.getType()).equals(target)) {
            return value;
        }
        RelDataType result = TypeMapping.toRelType(builder.getTypeFactory(), target, true);
        return builder.makeCall(new Conversion(target, result, assignment), value);
    }

    public boolean isAssignment() {
        return assignment;
    }
}
