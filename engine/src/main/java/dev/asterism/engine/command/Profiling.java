package dev.asterism.engine.command;

import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/** Plans a statement for a tool that shows where the time goes. Unlike {@code EXPLAIN ANALYZE}, it changes no row. */
public final class Profiling {
    private Profiling() {}

    /** A JSON plan of the query or change that the statement is or holds. With {@code measure}, a plain query also runs. */
    public static Dispatch of(Statement statement, boolean measure) {
        Statement planned = plannedPart(statement);
        Dispatch dispatch = Commands.of(planned);
        boolean runs = measure && dispatch.command() instanceof Command.Read;
        ExplainCommand explain =
                new ExplainCommand(new Statement.Explain(planned, runs, false, Statement.ExplainFormat.JSON));
        Command.Read noted = execution -> {
            if (measure && !runs) {
                execution.note("Not run, since it would change rows. Run it with EXPLAIN ANALYZE to measure it.");
            } else if (measure && statement instanceof Statement.CreateTableAs) {
                execution.note("Only its query was run, and no table was made.");
            }
            return explain.run(execution);
        };
        return new Dispatch(StatementKind.EXPLAIN, dispatch.requirement(), noted);
    }

    private static Statement plannedPart(Statement statement) {
        if (statement instanceof Statement.Explain explain) {
            return explain.statement();
        } else if (statement instanceof Statement.CreateTableAs create) {
            return create.query();
        } else if (statement instanceof Statement.Planned planned) {
            return planned.withSyntax(planned.syntax().withLiterals());
        }
        throw new AsterismException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "only a query, a change of rows or CREATE TABLE AS has a plan to profile");
    }
}
