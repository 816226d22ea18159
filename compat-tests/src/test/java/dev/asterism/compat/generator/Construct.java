package dev.asterism.compat.generator;

import static dev.asterism.compat.oracle.Oracle.DUCKDB;
import static dev.asterism.compat.oracle.Oracle.H2;
import static dev.asterism.compat.oracle.Oracle.POSTGRESQL;

import com.google.common.collect.ImmutableSet;
import dev.asterism.compat.oracle.Oracle;

/** The features of a query's structure, each with the oracles that lack it or get it wrong. */
enum Construct implements Feature {
    TABLE,
    EMPTY_TABLE,
    VIEW,
    CREATE_TABLE_AS,
    NO_FROM,
    VALUES,
    GENERATE_SERIES(H2),
    ARRAY_VALUE(H2, DUCKDB),
    ARRAY_SUBQUERY(H2, DUCKDB),
    UNNEST(H2, DUCKDB),
    DERIVED_TABLE,
    CORRELATED_DERIVED_TABLE(H2),
    LATERAL(H2),
    WITH,
    NESTED_WITH(H2),
    MATERIALIZED_WITH(H2),
    WITH_RECURSIVE,
    RECURSIVE_UNION(H2),
    INNER_JOIN,
    COMMA_JOIN,
    LEFT_JOIN,
    RIGHT_JOIN,
    FULL_JOIN(H2),
    CROSS_JOIN,
    NESTED_JOIN,
    STAR,
    SUBQUERY_IN_OUTER_JOIN,
    NON_EQUI_JOIN,
    RANGE_JOIN,
    ALTERNATIVES_JOIN,
    ASOF_JOIN(POSTGRESQL, H2),
    TABLESAMPLE(H2, DUCKDB),
    PIVOT(POSTGRESQL, H2),
    UNPIVOT(POSTGRESQL, H2),
    EDITED_STAR(POSTGRESQL, H2),
    NULL_SAFE_JOIN,
    JOIN_USING,
    NATURAL_JOIN,
    WHERE,
    PARAMETER,
    SCALAR_SUBQUERY,
    EXISTS,
    IN_SUBQUERY,
    NOT_IN_SUBQUERY,
    QUANTIFIED_SUBQUERY,
    ROW_IN_SUBQUERY(H2, DUCKDB),
    SUBQUERY_IN_AGGREGATE,
    CORRELATION,
    UNION,
    UNION_ALL,
    UNION_BY_NAME(POSTGRESQL, H2),
    INTERSECT,
    INTERSECT_ALL(H2),
    EXCEPT,
    EXCEPT_ALL(H2),
    GLOBAL_AGGREGATE,
    GROUP_BY,
    GROUP_BY_EXPRESSION,
    GROUP_BY_ALIAS,
    GROUP_BY_POSITION(H2),
    GROUP_BY_ALL(POSTGRESQL, H2),
    ARG_MAX(POSTGRESQL, H2),
    ROLLUP(H2),
    CUBE(H2),
    GROUPING_SETS(H2),
    AGGREGATE_FILTER,
    HAVING,
    WINDOW_PARTITION,
    ROWS_FRAME,
    RANGE_FRAME,
    INTERVAL_FRAME,
    GROUPS_FRAME,
    FRAME_EXCLUSION,
    QUALIFY(POSTGRESQL),
    DISTINCT,
    DISTINCT_ON,
    ORDER_BY_ALIAS,
    ORDER_BY_POSITION,
    ORDER_BY_UNSELECTED,
    ORDER_BY_ALL(POSTGRESQL, H2),
    WITH_TIES(H2, DUCKDB),
    LIMIT,
    OFFSET,
    FETCH;

    private final ImmutableSet<Oracle> lacking;

    Construct(Oracle... lacking) {
        this.lacking = ImmutableSet.copyOf(lacking);
    }

    @Override
    public boolean isKnownTo(Oracle oracle) {
        return !lacking.contains(oracle);
    }
}
