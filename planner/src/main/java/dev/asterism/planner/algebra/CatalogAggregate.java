package dev.asterism.planner.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/**
 * An aggregate, under its name in the executor's catalog. {@code COUNT} and {@code GROUPING} are Calcite's own operators
 * instead, because its rules must know them.
 */
public final class CatalogAggregate extends SqlAggFunction {
    public CatalogAggregate(String name, RelDataType result) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(result),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.OPTIONAL);
    }
}
