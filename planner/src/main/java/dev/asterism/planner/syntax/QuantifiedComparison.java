package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;

/** The operator of a comparison with {@code ANY} or {@code ALL}. */
public final class QuantifiedComparison extends SqlSpecialOperator {
    private final SqlKind comparison;

    public QuantifiedComparison(SqlKind comparison, boolean all) {
        super(comparison.sql + (all ? " ALL" : " SOME"), all ? SqlKind.ALL : SqlKind.SOME);
        this.comparison = comparison;
    }

    public SqlKind comparison() {
        return comparison;
    }
}
