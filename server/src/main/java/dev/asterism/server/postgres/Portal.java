package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.Cancellation;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters, which runs once and may give its rows in several parts. */
final class Portal {
    final ParsedStatement statement;

    final List<@Nullable Object> parameters;
    final Formats formats;
    final Cancellation cancellation = new Cancellation();

    /** The size of the message that made it. */
    final int bytes;

    /** Null until it has run. */
    @Nullable
    Answer answer;

    Portal(ParsedStatement statement, List<@Nullable Object> parameters, Formats formats, int bytes) {
        this.statement = statement;
        this.parameters = parameters;
        this.formats = formats;
        this.bytes = bytes;
    }

    void close() throws SQLException {
        if (answer != null) {
            answer.close();
        }
    }
}
