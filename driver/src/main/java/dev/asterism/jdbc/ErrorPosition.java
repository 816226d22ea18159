package dev.asterism.jdbc;

import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The place in a statement's text that an error points at. Lines and columns count from 1. */
public record ErrorPosition(int line, int column) {
    /** An error's message ends with its place, so that every client shows it, Avatica's too. */
    private static final Pattern PLACE = Pattern.compile(" at line (\\d{1,9}), column (\\d{1,9})$");

    /** Empty for an error that has no place in the SQL text. */
    public static Optional<ErrorPosition> of(SQLException failure) {
        Matcher place = PLACE.matcher(String.valueOf(failure.getMessage()));
        return place.find()
                ? Optional.of(new ErrorPosition(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2))))
                : Optional.empty();
    }
}
