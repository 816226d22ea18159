package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A connection's portals. The one without a name gives way to the next such. */
final class Portals {
    /** What a portal takes beside its message. */
    private static final int OVERHEAD = 256;

    private final Map<String, Portal> byName = new HashMap<>();
    private final long mostBytes;
    private long bytes;

    Portals(int largestMessage) {
        this.mostBytes = 2L * largestMessage + OVERHEAD;
    }

    void add(String name, Portal portal) throws SQLException {
        if (name.isEmpty()) {
            close(name);
        } else if (byName.containsKey(name)) {
            throw SqlErrors.of(States.DUPLICATE_PORTAL, "portal " + States.quote(name) + " already exists");
        }
        if (bytes + portal.bytes + OVERHEAD > mostBytes) {
            throw SqlErrors.of(
                    SqlErrors.LIMIT_EXCEEDED,
                    "the connection's %d portals are too large; close some".formatted(byName.size()));
        }
        bytes += portal.bytes + OVERHEAD;
        byName.put(name, portal);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    Portal find(String name) throws SQLException {
        Portal portal = byName.get(name);
        if (portal == null) {
            throw SqlErrors.of(States.UNDEFINED_PORTAL, "portal " + States.quote(name) + " does not exist");
        }
        return portal;
    }

    void close(String name) throws SQLException {
        Portal portal = byName.remove(name);
        if (portal != null) {
            bytes -= portal.bytes + OVERHEAD;
            portal.close();
        }
    }

    void closeAll() throws SQLException {
        for (String name : List.copyOf(byName.keySet())) {
            close(name);
        }
    }
}
