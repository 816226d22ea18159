package dev.asterism.engine.command;

import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.SessionStatement;

/** The kinds of the statements that a session runs by itself. What they prepare or open is checked when it is planned. */
final class SessionCommands {
    private SessionCommands() {}

    static Dispatch dispatch(SessionStatement statement) {
        return new Dispatch(kindOf(statement), Requirement.AS_PLANNED, new Command.OfSession(statement));
    }

    private static StatementKind kindOf(SessionStatement statement) {
        if (statement instanceof SessionStatement.Prepare) {
            return StatementKind.PREPARE;
        } else if (statement instanceof SessionStatement.Execute) {
            return StatementKind.EXECUTE;
        } else if (statement instanceof SessionStatement.Deallocate deallocate) {
            return deallocate.name() == null ? StatementKind.DEALLOCATE_ALL : StatementKind.DEALLOCATE;
        } else if (statement instanceof SessionStatement.Declare) {
            return StatementKind.DECLARE_CURSOR;
        } else if (statement instanceof SessionStatement.Fetch fetch) {
            return fetch.givesRows() ? StatementKind.FETCH : StatementKind.MOVE;
        } else if (statement instanceof SessionStatement.Close) {
            return StatementKind.CLOSE_CURSOR;
        }
        return statement == SessionStatement.Discard.ALL ? StatementKind.DISCARD_ALL : StatementKind.DISCARD;
    }
}
