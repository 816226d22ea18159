package dev.asterism.compat.setup;

import java.util.ArrayList;
import java.util.List;

/** What a script's statements have left in its session, as far as their text tells. */
final class SessionState {
    private final List<String> settings = new ArrayList<>();
    private boolean inTransaction;
    private boolean madeOwnObject;

    void record(String sql) {
        if (sql.matches("(?is)\\s*(BEGIN|START\\s+TRANSACTION)\\b.*")) {
            inTransaction = true;
        } else if (sql.matches("(?is)\\s*(COMMIT|END|ROLLBACK)(\\s+(WORK|TRANSACTION))?[\\s;]*")) {
            inTransaction = false;
        } else if (sql.matches("(?is)\\s*(SET|RESET)\\b.*")) {
            settings.add(sql);
        } else if (sql.matches("(?is)\\s*(PREPARE|DECLARE|CREATE\\s+((LOCAL|GLOBAL)\\s+)?TEMP(ORARY)?)\\b.*")) {
            madeOwnObject = true;
        }
    }

    boolean inTransaction() {
        return inTransaction;
    }

    /** Whether a new session could carry on in its place. */
    boolean isReplaceable() {
        return !inTransaction && !madeOwnObject;
    }

    /** The statements that give a new session the same settings. */
    List<String> settings() {
        return settings;
    }
}
