package dev.asterism.engine.session;

import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of an engine's session. The database's caches hold its syntax tree and its plans. */
record EnginePrepared(EngineSession session, Preparation preparation, DeclaredTypes declared) implements Prepared {
    @Override
    public Description describe() throws SQLException {
        return session.describe(preparation, declared);
    }

    @Override
    public Result execute(List<@Nullable Object> parameters, ExecutionOptions options) throws SQLException {
        return session.run(preparation, declared, parameters, options);
    }

    @Override
    public BatchAnswer executeBatch(List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        return session.runBatch(preparation, parameterRows, options);
    }
}
