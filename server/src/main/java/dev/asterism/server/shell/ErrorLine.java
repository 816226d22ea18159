package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Objects;

/** The one line that tells a person of a failure. */
public final class ErrorLine {
    private ErrorLine() {}

    public static String of(Throwable failure) {
        return at("", failure);
    }

    /** The line for a failure at a place, which is empty or reads like {@code " in load.sql"}. */
    static String at(String place, Throwable failure) {
        String reason;
        if (failure instanceof UncheckedIOException unchecked) {
            return at(place, Objects.requireNonNull(unchecked.getCause()));
        } else if (failure instanceof FileSystemException file) {
            reason = "Cannot use " + file.getFile() + ": "
                    + Objects.requireNonNullElse(
                            file.getReason(), file.getClass().getSimpleName());
        } else if (failure instanceof IOException) {
            reason = String.valueOf(failure.getMessage());
        } else {
            SQLException classified = Failures.forClient(failure);
            reason = classified.getMessage() + " (SQLSTATE " + classified.getSQLState() + ")";
        }
        return SqlErrors.oneLine("Error" + place + ": " + reason);
    }

    /** Why a file cannot be used, without its name. */
    static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException file ? file.getReason() : failure.getMessage());
    }
}
