package dev.asterism.jdbc;

import java.sql.SQLException;
import java.util.Optional;

/**
 * A failure that the database reported, with its fields. Every such {@link SQLException} implements this, embedded and
 * remote alike, and is also of the subclass that JDBC gives its SQLSTATE.
 */
public interface AsterismError {
    /** The failure itself, or the one that it wraps, as a failed batch does. Empty for a misuse of JDBC, or a failed conversion. */
    static Optional<AsterismError> of(SQLException failure) {
        if (failure instanceof AsterismError error) {
            return Optional.of(error);
        }
        return failure.getCause() instanceof AsterismError wrapped ? Optional.of(wrapped) : Optional.empty();
    }

    /** What went wrong: the message without the hint and the position. */
    String problem();

    /** The place in the statement's text. */
    Optional<ErrorPosition> position();

    /** The data at fault, such as the values of a duplicate key. */
    Optional<String> detail();

    /** Advice, such as the name that was probably meant. */
    Optional<String> hint();

    /** The schema of the {@link #table}. */
    Optional<String> schema();

    /** The table that the failure is about. For a foreign key, it is the table that refers. */
    Optional<String> table();

    /** The column that a value does not suit, such as a NULL in a {@code NOT NULL} column. */
    Optional<String> column();

    /** The name of the key, foreign key or check that was broken. */
    Optional<String> constraint();
}
