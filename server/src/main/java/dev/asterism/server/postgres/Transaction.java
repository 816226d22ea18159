package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.SqlErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's rules for transactions, over a session's own. Statements that are sent together share an implicit transaction.
 * After an error, one that {@code BEGIN} opened takes nothing but a rollback.
 */
final class Transaction {
    private enum State {
        /** There is none, or an implicit one. */
        IMPLICIT,
        BEGUN,
        FAILED
    }

    private final Session session;
    private final Replies replies;
    private State state = State.IMPLICIT;

    Transaction(Session session, Replies replies) {
        this.session = session;
        this.replies = replies;
    }

    /** As {@code ReadyForQuery} tells it. */
    char status() {
        return switch (state) {
            case IMPLICIT -> 'I';
            case BEGUN -> 'T';
            case FAILED -> 'E';
        };
    }

    boolean isImplicit() {
        return state == State.IMPLICIT;
    }

    void requireUsableFor(StatementKind kind) throws SQLException {
        if (state == State.FAILED && !ends(kind) && kind != StatementKind.ROLLBACK_TO_SAVEPOINT) {
            throw SqlErrors.of(
                    States.FAILED_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    static boolean ends(StatementKind kind) {
        return kind == StatementKind.COMMIT || kind == StatementKind.ROLLBACK;
    }

    /** Runs a statement, but a rollback in the place of a failed transaction's commit. */
    Result execute(StatementKind kind, Prepared statement, List<@Nullable Object> parameters, ExecutionOptions options)
            throws IOException, SQLException {
        if (state == State.IMPLICIT && isAboutSavepoints(kind)) {
            throw SqlErrors.of(SqlErrors.NO_TRANSACTION, "savepoints need a transaction; use BEGIN");
        } else if (state == State.IMPLICIT && ends(kind)) {
            replies.warning(SqlErrors.NO_TRANSACTION, "there is no transaction in progress");
        } else if (state == State.BEGUN && kind == StatementKind.BEGIN) {
            replies.warning(SqlErrors.IN_TRANSACTION, "there is already a transaction in progress");
        }
        Result result = state == State.FAILED && kind == StatementKind.COMMIT
                ? say("ROLLBACK")
                : statement.execute(parameters, options);
        if (ends(kind) || kind == StatementKind.BEGIN || kind == StatementKind.ROLLBACK_TO_SAVEPOINT) {
            state = session.inTransaction() ? State.BEGUN : State.IMPLICIT;
        }
        return result;
    }

    private static boolean isAboutSavepoints(StatementKind kind) {
        return kind == StatementKind.SAVEPOINT
                || kind == StatementKind.RELEASE_SAVEPOINT
                || kind == StatementKind.ROLLBACK_TO_SAVEPOINT;
    }

    void commitImplicit() throws SQLException {
        if (state == State.IMPLICIT && session.inTransaction()) {
            say("COMMIT").close();
        }
    }

    void fail() throws SQLException {
        if (!session.inTransaction()) {
            state = State.IMPLICIT;
        } else if (state == State.IMPLICIT) {
            say("ROLLBACK").close();
        } else {
            state = State.FAILED;
        }
    }

    private Result say(String sql) throws SQLException {
        return session.execute(sql, List.of(), ExecutionOptions.defaults());
    }
}
