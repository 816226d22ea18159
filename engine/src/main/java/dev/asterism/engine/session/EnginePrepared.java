package dev.asterism.engine.session;

import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.planner.parser.Unparsed;
import dev.asterism.planner.statement.Statement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of an engine's session. It remembers how to find its plans, which the database's cache holds. */
final class EnginePrepared implements Prepared {
    /** The limit on a session's prepared statements counts only their texts, so longer lists of values are not kept. */
    private static final int MOST_KEPT_VALUES = 32;

    private final EngineSession session;
    private final Preparation preparation;
    private final DeclaredTypes declared;

    /** Without its syntax tree. The session's monitor guards it. */
    private @Nullable Statement known;

    EnginePrepared(EngineSession session, Preparation preparation, DeclaredTypes declared) {
        this.session = session;
        this.preparation = preparation;
        this.declared = declared;
    }

    @Override
    public Preparation preparation() {
        return preparation;
    }

    DeclaredTypes declared() {
        return declared;
    }

    Statement statement(StatementRunner runner) {
        if (known != null) {
            return known;
        }
        Statement parsed = runner.parse(preparation);
        if (parsed instanceof Statement.Planned planned
                && planned.syntax() instanceof Unparsed syntax
                && syntax.liftedValues().size() <= MOST_KEPT_VALUES) {
            known = parsed;
        }
        return parsed;
    }

    @Override
    public Description describe() throws SQLException {
        return session.describe(preparation, declared);
    }

    @Override
    public Result execute(List<@Nullable Object> parameters, ExecutionOptions options) throws SQLException {
        return session.run(this, parameters, options);
    }

    @Override
    public BatchAnswer executeBatch(List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        return session.runBatch(preparation, parameterRows, options);
    }
}
