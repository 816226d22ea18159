package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Capabilities;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The type and holdability of a statement's result sets, which are always read-only. */
record ResultKind(boolean scrollable, int holdability) {
    /** The nearest kind to the one asked for, with a warning if they differ, as the specification has it. */
    static ResultKind nearest(int type, int concurrency, int holdability, Warnings warnings) throws SQLException {
        if (type < ResultSet.TYPE_FORWARD_ONLY || type > ResultSet.TYPE_SCROLL_SENSITIVE) {
            throw SqlErrors.invalidArgument(type + " is not a result set's type");
        }
        if (concurrency != ResultSet.CONCUR_READ_ONLY && concurrency != ResultSet.CONCUR_UPDATABLE) {
            throw SqlErrors.invalidArgument(concurrency + " is not a result set's concurrency");
        }
        checkHoldability(holdability);
        if (type == ResultSet.TYPE_SCROLL_SENSITIVE) {
            warnings.add(
                    Warnings.GENERAL, "TYPE_SCROLL_SENSITIVE is not supported; results are TYPE_SCROLL_INSENSITIVE");
        }
        if (concurrency == ResultSet.CONCUR_UPDATABLE) {
            warnings.add(Warnings.GENERAL, "CONCUR_UPDATABLE is not supported; results are CONCUR_READ_ONLY");
        }
        return new ResultKind(type != ResultSet.TYPE_FORWARD_ONLY, holdability);
    }

    static int checkHoldability(int holdability) throws SQLException {
        if (!Capabilities.isHoldability(holdability)) {
            throw SqlErrors.invalidArgument(holdability + " is not a result set's holdability");
        }
        return holdability;
    }
}
