package dev.asterism.compat.suite;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.oracle.Outcome;
import java.util.List;
import java.util.Optional;

/** A reason why agreeing with the oracle on a query proves little. Each suite lists the queries that have one. */
enum Gap {
    /** No rows, or nothing but the NULLs and zeros that aggregates give for no rows. */
    EMPTY,
    /** Asterism must fail with 22012. */
    DIVIDES_BY_ZERO,
    /** The query reads a table that the data lacks. Asterism must fail with 42P01. */
    MISSING_TABLE;

    /** DuckDB gives no SQLSTATE, so its errors are told apart by their text. */
    static Optional<Gap> in(Outcome oracle) {
        if (!oracle.failed()) {
            return isEmpty(oracle.answer()) ? Optional.of(EMPTY) : Optional.empty();
        }
        String message = oracle.error().getMessage();
        if (message.contains("Division by zero")) {
            return Optional.of(DIVIDES_BY_ZERO);
        }
        return message.contains("Catalog Error: Table with name") ? Optional.of(MISSING_TABLE) : Optional.empty();
    }

    /** The SQLSTATE that Asterism must give, or the empty string when it must answer. */
    String sqlState() {
        return switch (this) {
            case EMPTY -> "";
            case DIVIDES_BY_ZERO -> "22012";
            case MISSING_TABLE -> "42P01";
        };
    }

    private static boolean isEmpty(Answer answer) {
        return answer.rows().size() <= 1
                && answer.rows().stream()
                        .flatMap(List::stream)
                        .allMatch(value -> value == null || (value instanceof Number n && n.doubleValue() == 0));
    }
}
