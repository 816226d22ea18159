package dev.asterism.planner.type;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Makes Calcite's expressions with Asterism's types. */
public final class AsterismRexBuilder extends RexBuilder {
    public AsterismRexBuilder() {
        super(new AsterismTypeFactory());
    }

    /** A literal of exactly this type, which Calcite's public methods would pad or wrap in a cast. */
    RexLiteral exactLiteral(@Nullable Comparable<?> value, RelDataType type, SqlTypeName family) {
        return makeLiteral(value, type, family);
    }
}
