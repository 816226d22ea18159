package dev.asterism.server.postgres;

import dev.asterism.engine.session.PostgresqlSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** A connection's statements. Named ones share the session's list with those of {@code PREPARE}, so that SQL can run and drop them. */
final class ParsedStatements {
    private final PostgresqlSession session;
    private final Map<String, ParsedStatement> byName = new HashMap<>();

    ParsedStatements(PostgresqlSession session) {
        this.session = session;
    }

    void add(String name, ParsedStatement statement) throws SQLException {
        if (!name.isEmpty()) {
            session.keep(name, statement.prepared());
        }
        byName.put(name, statement);
    }

    ParsedStatement find(String name) throws SQLException {
        ParsedStatement statement = byName.get(name);
        if (statement == null) {
            PostgresqlSession.Typed kept = session.kept(name);
            statement = ParsedStatement.of(
                    kept, session.outline(kept.prepared().preparation().sql()));
            byName.put(name, statement);
        }
        return statement.current();
    }

    void remove(String name) {
        session.drop(name);
        byName.remove(name);
    }

    /** Forgets those that SQL has dropped. */
    void followSession() {
        byName.keySet().removeIf(name -> !name.isEmpty() && !session.keeps(name));
    }
}
