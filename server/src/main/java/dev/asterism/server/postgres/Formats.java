package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Which of some values are binary, and not text. One answer may stand for all. */
record Formats(List<Boolean> binary) {
    static final Formats TEXT = new Formats(List.of());
    static final Formats BINARY = new Formats(List.of(true));

    static Formats read(Message message) throws SQLException {
        List<Boolean> binary = new ArrayList<>();
        for (int left = message.unsigned16(); left > 0; left--) {
            int code = message.unsigned16();
            if (code > 1) {
                throw SqlErrors.invalidArgument("there is no format " + code);
            }
            binary.add(code == 1);
        }
        return new Formats(binary);
    }

    void requireFor(int count, String things) throws SQLException {
        if (binary.size() > 1 && binary.size() != count) {
            throw States.violation("the message has %d formats for %d %s".formatted(binary.size(), count, things));
        }
    }

    boolean isBinary(int place) {
        return !binary.isEmpty() && binary.get(binary.size() == 1 ? 0 : place);
    }
}
