package dev.asterism.compat.differential;

import java.util.List;
import java.util.Optional;

/** Every place where H2 is known to differ from Asterism, and so from PostgreSQL, in the differential scripts. */
final class H2Differences {
    /** What differs. A difference in types excuses no difference in values. */
    enum Aspect {
        /** Only one of the two fails, or they fail with different classes of SQLSTATE. */
        ERROR,
        VALUES,
        TYPES
    }

    /** Covers the statements that contain the fragment. */
    record Known(Aspect aspect, String fragment, String reason) {}

    static final List<Known> ALL = List.of(
            new Known(Aspect.ERROR, "FULL JOIN", "H2 has no full join"),
            new Known(Aspect.ERROR, "ROLLUP (", "H2 has no grouping sets"),
            new Known(Aspect.ERROR, "CUBE (", "H2 has no grouping sets"),
            new Known(Aspect.ERROR, "GROUPING SETS", "H2 has no grouping sets"),
            new Known(Aspect.ERROR, "INTERVAL '1 day'", "H2 wants an interval's unit outside the quotes"),
            new Known(
                    Aspect.ERROR,
                    "SELECT LOWER(region), COUNT(*) FROM sale GROUP BY 1",
                    "H2 reads a number in GROUP BY as a constant"),
            new Known(Aspect.ERROR, "THEN 1 / 0", "H2 folds constants in a branch that is not taken"),
            new Known(
                    Aspect.ERROR,
                    ">= TIMESTAMP '2024-11-03 00:00:00' AT TIME ZONE",
                    "H2's AT TIME ZONE takes in the AND that follows it"),
            new Known(
                    Aspect.ERROR,
                    "SELECT town, SUM(units) FROM sale GROUP BY region",
                    "H2 has its own SQLSTATE for an ungrouped column"),
            new Known(
                    Aspect.ERROR,
                    "SELECT (SELECT units FROM sale WHERE sale.shop_id",
                    "H2 has its own SQLSTATE for a subquery of several rows"),
            new Known(
                    Aspect.VALUES,
                    "AS town, COUNT(*) FROM sale GROUP BY town",
                    "in GROUP BY, H2 prefers an alias to a column"),
            new Known(Aspect.VALUES, "DATE_TRUNC('week'", "H2's weeks are the locale's, not ISO's"),
            new Known(Aspect.VALUES, "EXTRACT(WEEK", "H2's weeks are the locale's, not ISO's"),
            new Known(
                    Aspect.VALUES,
                    "happened AT TIME ZONE",
                    "H2's AT TIME ZONE keeps the instant and changes only its offset"),
            new Known(Aspect.VALUES, "d - DATE", "in H2, dates subtract to an interval"),
            new Known(Aspect.TYPES, "d - DATE", "in H2, dates subtract to an interval"),
            new Known(Aspect.TYPES, "happened AT TIME ZONE", "H2's AT TIME ZONE gives a zoned timestamp"),
            new Known(Aspect.TYPES, "CHAR_LENGTH(", "H2's lengths are BIGINT"),
            new Known(Aspect.TYPES, "AVG(i)", "H2 averages integers as DOUBLE"),
            new Known(Aspect.TYPES, "EXTRACT(", "H2's EXTRACT gives INTEGER, not DECIMAL"));

    private H2Differences() {}

    static Optional<Known> find(Aspect aspect, String sql) {
        return ALL.stream()
                .filter(known -> known.aspect() == aspect && sql.contains(known.fragment()))
                .findFirst();
    }
}
