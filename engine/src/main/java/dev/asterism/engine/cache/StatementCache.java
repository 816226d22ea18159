package dev.asterism.engine.cache;

import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.cache.BoundedCache;
import java.util.function.Function;

/** Parsed statements by their text. Threads may share it. */
public final class StatementCache {
    /** Weights are characters of SQL, each of which takes some tens of bytes as a tree. */
    private static final int CAPACITY = 256 << 10;

    private static final int ENTRY_WEIGHT = 64;

    private final BoundedCache<String, Statement> statements = new BoundedCache<>(CAPACITY);

    public Statement get(String sql, Function<String, Statement> parser) {
        Statement statement = statements.get(sql);
        if (statement == null) {
            statement = parser.apply(sql);
            statements.put(sql, statement, ENTRY_WEIGHT + sql.length());
        }
        return statement;
    }
}
