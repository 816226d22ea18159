package dev.asterism.engine.session;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.HashMap;
import java.util.Map;

/** The statements that a session has prepared under a name. */
final class NamedStatements {
    /** For their texts together. */
    private static final long MOST_CHARACTERS =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);

    /** What a statement takes beside its text. */
    private static final int OVERHEAD = 512;

    private final Map<String, EnginePrepared> byName = new HashMap<>();
    private long characters;

    void add(String name, EnginePrepared statement) {
        if (byName.containsKey(name)) {
            throw new AsterismException(
                    SqlState.DUPLICATE_STATEMENT,
                    "prepared statement %s already exists".formatted(ValueParser.quote(name)));
        } else if (characters + weight(name, statement) > MOST_CHARACTERS) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED,
                    "the connection has %d prepared statements, and no room for this one; drop some"
                            .formatted(byName.size()));
        }
        characters += weight(name, statement);
        byName.put(name, statement);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    EnginePrepared find(String name) {
        EnginePrepared statement = byName.get(name);
        if (statement == null) {
            throw new AsterismException(
                    SqlState.UNDEFINED_STATEMENT,
                    "prepared statement %s does not exist".formatted(ValueParser.quote(name)));
        }
        return statement;
    }

    void remove(String name) {
        EnginePrepared statement = byName.remove(name);
        characters -= statement == null ? 0 : weight(name, statement);
    }

    void clear() {
        byName.clear();
        characters = 0;
    }

    private static long weight(String name, EnginePrepared statement) {
        return (long) OVERHEAD + name.length() + statement.preparation().sql().length();
    }
}
