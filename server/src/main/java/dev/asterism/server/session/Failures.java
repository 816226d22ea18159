package dev.asterism.server.session;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prepares failures for the trip to a client. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    /** The failure with a SQLSTATE and a one-line message. A fault of ours leaves its stack trace in the debug log. */
    public static SQLException forClient(Throwable failure) {
        SQLException classified = SqlErrors.classify(failure);
        if (SqlErrors.INTERNAL_ERROR.equals(classified.getSQLState())) {
            LOG.debug("Internal error", failure);
        }
        return classified;
    }
}
