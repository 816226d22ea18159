package dev.asterism.compat.script;

import java.util.List;

/** One record of a sqllogictest script. */
public sealed interface Step {
    /** The script and line, as {@code joins.slt:12}. */
    String place();

    String sql();

    /** The same expectation of another text. */
    Step withSql(String other);

    /** {@code statement ok}. */
    record Command(String place, String sql) implements Step {
        @Override
        public Step withSql(String other) {
            return new Command(place, other);
        }
    }

    /** {@code statement error}, with the start of its SQLSTATE or the empty string. */
    record Refusal(String place, String sql, String sqlStatePrefix) implements Step {
        @Override
        public Step withSql(String other) {
            return new Refusal(place, other, sqlStatePrefix);
        }
    }

    /**
     * {@code query}.
     *
     * @param types a letter for each column: I, R or T
     * @param expected lines of tab-separated values, or the one line "N values hashing to MD5"
     */
    record Select(String place, String sql, String types, Order order, List<String> expected) implements Step {
        @Override
        public Step withSql(String other) {
            return new Select(place, other, types, order, expected);
        }
    }

    /** How values are sorted, as text, before they are compared. */
    enum Order {
        NOSORT,
        ROWSORT,
        VALUESORT
    }
}
