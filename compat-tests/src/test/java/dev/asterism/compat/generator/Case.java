package dev.asterism.compat.generator;

import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A generated query.
 *
 * @param ordered whether the order of its rows is determined
 * @param mayFail whether it fails on some data, and then on every engine
 */
record Case(String sql, boolean ordered, boolean mayFail, Set<Feature> features) {
    private static final Pattern CASE_IN_SETS = Pattern.compile("(SETS|ROLLUP|CUBE) \\(+([\\w.]+, )*\\(*CASE ");

    static Case write(Choices choices, Dataset dataset, Oracle oracle) {
        return new Draft(choices, dataset, oracle).queries.statement();
    }

    boolean isKnownTo(Oracle oracle) {
        return features.stream().allMatch(feature -> feature.isKnownTo(oracle));
    }

    boolean meetsKnownFault(Oracle oracle) {
        boolean hasWindow = sql.contains(" OVER (");
        boolean hasCorrelatedSets = features.contains(Construct.CORRELATION)
                && Stream.of(Construct.ROLLUP, Construct.CUBE, Construct.GROUPING_SETS)
                        .anyMatch(features::contains);
        boolean hasOuterJoin = Stream.of(Construct.LEFT_JOIN, Construct.RIGHT_JOIN, Construct.FULL_JOIN)
                .anyMatch(features::contains);
        return switch (oracle) {
            // It may ignore HAVING beside QUALIFY, or beside a window when there are no keys. It also applies an outer
            // query's conditions before the QUALIFY of a derived table.
            case H2 ->
                (features.contains(Construct.QUALIFY)
                                && (features.contains(Construct.HAVING) || features.contains(Construct.DERIVED_TABLE)))
                        || (features.contains(Construct.HAVING)
                                && features.contains(Construct.GLOBAL_AGGREGATE)
                                && hasWindow);
            // It loses the grand total.
            case DUCKDB -> hasCorrelatedSets;
            // A window takes a key that equals an outer value for a constant, though it is NULL in the totals.
            // It also takes ANY of an empty array for NULL when the value is, and so may make an outer join inner.
            // And a CASE key that it folds to a constant is not NULL in the totals.
            case POSTGRESQL ->
                (hasCorrelatedSets && hasWindow)
                        || CASE_IN_SETS.matcher(sql).find()
                        || (hasOuterJoin && sql.contains(" ANY (COALESCE("));
        };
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
