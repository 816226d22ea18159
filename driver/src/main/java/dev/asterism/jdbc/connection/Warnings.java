package dev.asterism.jdbc.connection;

import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** The chain of warnings of a connection or a statement. Threads may share it. */
final class Warnings {
    static final String GENERAL = "01000";
    /** PostgreSQL's state for a notice. */
    static final String NOTICE = "00000";
    /** A program that never clears its warnings must not fill its heap with them. */
    private static final int MOST = 1000;

    private @Nullable SQLWarning first;
    private int count;

    synchronized void add(String state, String message) {
        if (first == null) {
            first = new SQLWarning(message, state);
        } else if (count < MOST) {
            first.setNextWarning(new SQLWarning(message, state));
        }
        count = Math.min(count + 1, MOST);
    }

    synchronized @Nullable SQLWarning first() {
        return first;
    }

    synchronized void clear() {
        first = null;
        count = 0;
    }
}
