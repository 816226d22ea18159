package dev.asterism.planner.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/**
 * An aggregate, under its name in the executor's catalog. {@code COUNT} is Calcite's own operator instead.
 */
public final class CatalogAggregate extends SqlAggFunction {
    /** Not in the catalog: the planner works it out from each row's grouping set. */
    public static final String GROUPING = "grouping";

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
