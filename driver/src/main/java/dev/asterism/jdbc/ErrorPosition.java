package dev.asterism.jdbc;

import java.sql.SQLException;
import java.util.Optional;

/** The place in a statement's text that an error points at. Lines and columns count from 1. */
public record ErrorPosition(int line, int column) {
    /** Empty for an error that has no place in the SQL text. */
    public static Optional<ErrorPosition> of(SQLException failure) {
        return AsterismError.of(failure).flatMap(AsterismError::position);
    }
}
