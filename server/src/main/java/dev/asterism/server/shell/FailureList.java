package dev.asterism.server.shell;

import dev.asterism.jdbc.AsterismError;
import dev.asterism.server.terminal.Quantities;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The failures of a script that went on after them, with those of one reason together. */
final class FailureList {
    private static final int MOST_REASONS = 200;
    private static final int MOST_PLACES = 3;

    private static final class Places {
        private final List<String> first = new ArrayList<>();
        private long count;
    }

    private final Map<String, Places> byReason = new LinkedHashMap<>();
    private long count;

    void add(String place, SQLException failure) {
        count++;
        String reason = problem(failure) + " (SQLSTATE " + failure.getSQLState() + ")";
        if (byReason.size() < MOST_REASONS || byReason.containsKey(reason)) {
            Places places = byReason.computeIfAbsent(reason, key -> new Places());
            if (places.count++ < MOST_PLACES) {
                places.first.add(place);
            }
        }
    }

    /** The message, without its hint and its position. */
    static String problem(SQLException failure) {
        return AsterismError.of(failure).map(AsterismError::problem).orElse(String.valueOf(failure.getMessage()));
    }

    boolean isEmpty() {
        return count == 0;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(Quantities.count(count, "statement") + " failed:");
        byReason.forEach((reason, places) -> lines.add("  " + String.join(", ", places.first)
                + (places.count > MOST_PLACES ? " and " + (places.count - MOST_PLACES) + " more" : "") + ": "
                + reason));
        long unlisted = count
                - byReason.values().stream().mapToLong(places -> places.count).sum();
        if (unlisted > 0) {
            lines.add("  and " + unlisted + " for other reasons");
        }
        return lines;
    }
}
