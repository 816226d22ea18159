package dev.asterism.planner.limit;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Locale;

/** The limits on one statement that docs/limits.md states. */
public enum Limit {
    SQL_LENGTH(16_000_000, "characters in a statement", SqlState.LIMIT_EXCEEDED),
    EXPRESSION_DEPTH(4_000, "levels of nesting or chained operators", SqlState.STATEMENT_TOO_COMPLEX),
    QUERY_DEPTH(200, "levels of nested queries and views", SqlState.STATEMENT_TOO_COMPLEX),
    JOINED_TABLES(400, "tables in one FROM", SqlState.STATEMENT_TOO_COMPLEX),
    SUBQUERIES(1_000, "subqueries in expressions", SqlState.STATEMENT_TOO_COMPLEX),
    WITH_QUERIES(1_000, "WITH queries", SqlState.STATEMENT_TOO_COMPLEX),
    QUERIES(25_000, "queries and tables in a statement and its views", SqlState.STATEMENT_TOO_COMPLEX),
    GROUPING_SETS(4_096, "grouping sets", SqlState.STATEMENT_TOO_COMPLEX),
    REPETITIONS(65_536, "repetitions of an operand by nested BETWEEN, IN and CASE", SqlState.STATEMENT_TOO_COMPLEX),
    COLUMNS(4_096, "columns in a table or a query", SqlState.TOO_MANY_COLUMNS),
    IN_ITEMS(200_000, "items in an IN list", SqlState.LIMIT_EXCEEDED),
    PARAMETERS(200_000, "parameters", SqlState.LIMIT_EXCEEDED),
    VALUE_BYTES(32 << 20, "bytes in a value", SqlState.LIMIT_EXCEEDED);

    private final int most;
    private final String what;
    private final SqlState state;

    Limit(int most, String what, SqlState state) {
        this.most = most;
        this.what = what;
        this.state = state;
    }

    public int most() {
        return most;
    }

    /** Fails, naming the limit, if a count is past it. */
    public void check(long count) {
        if (count > most) {
            throw new AsterismException(state, String.format(Locale.ROOT, "past the limit of %,d %s", most, what));
        }
    }
}
