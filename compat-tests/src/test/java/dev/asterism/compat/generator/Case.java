package dev.asterism.compat.generator;

import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A generated query.
 *
 * @param ordered whether the order of its rows is determined
 * @param mayFail whether it fails on some data, and then on every engine
 */
record Case(String sql, boolean ordered, boolean mayFail, Set<Feature> features) {

    static Case write(Choices choices, Dataset dataset, Oracle oracle) {
        return new Draft(choices, dataset, oracle).queries.statement();
    }

    boolean isKnownTo(Oracle oracle) {
        return features.stream().allMatch(feature -> feature.isKnownTo(oracle)) && !meetsKnownFault(oracle);
    }

    /** H2 may ignore HAVING beside QUALIFY, or beside a window when there are no keys. DuckDB loses the grand total of grouping sets in a correlated subquery. */
    private boolean meetsKnownFault(Oracle oracle) {
        if (oracle == Oracle.H2) {
            return features.contains(Construct.HAVING)
                    && (features.contains(Construct.QUALIFY)
                            || (features.contains(Construct.GLOBAL_AGGREGATE) && sql.contains(" OVER (")));
        }
        return oracle == Oracle.DUCKDB
                && features.contains(Construct.CORRELATION)
                && Stream.of(Construct.ROLLUP, Construct.CUBE, Construct.GROUPING_SETS)
                        .anyMatch(features::contains);
    }

    /** Whether the product did what an oracle did. */
    boolean agree(Outcome product, Outcome oracle) {
        if (product.failed() || oracle.failed()) {
            return oracle.failed() && product.sqlState().startsWith("22");
        }
        return (ordered
                        ? product.answer().differenceInOrder(oracle.answer())
                        : product.answer().differenceInAnyOrder(oracle.answer()))
                .isEmpty();
    }
}
