package dev.asterism.planner.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;

/**
 * A scalar function or an arithmetic operator, under its name in the executor's catalog. A call's operands already have
 * the types of its signature. Calcite knows nothing of what it computes, and so cannot fold it wrongly.
 */
public final class CatalogFunction extends SqlFunction {
    private final boolean deterministic;

    public CatalogFunction(String name, RelDataType result, boolean deterministic) {
        super(name, SqlKind.OTHER_FUNCTION, ReturnTypes.explicit(result), null, null, SqlFunctionCategory.SYSTEM);
        this.deterministic = deterministic;
    }

    @Override
    public boolean isDeterministic() {
        return deterministic;
    }
}
