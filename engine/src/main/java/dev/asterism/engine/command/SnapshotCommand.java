package dev.asterism.engine.command;

import dev.asterism.engine.execution.SessionState;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.store.Store;

/** {@code CREATE SNAPSHOT} and {@code DROP SNAPSHOT}. They act on what is committed, and no rollback undoes them. */
record SnapshotCommand(Statement.NamedSnapshot statement) implements Command.Control {
    @Override
    public void run(SessionState session, CancelFlag cancel) {
        if (session.transactions().isReadOnly()) {
            throw new AsterismException(
                    SqlState.READ_ONLY_TRANSACTION,
                    "cannot %s a snapshot in a read-only transaction".formatted(statement.drop() ? "drop" : "create"));
        }
        Store store = session.services().store();
        String name = statement.name();
        boolean done = statement.drop() ? store.dropSnapshot(name) : store.createSnapshot(name, cancel::check);
        if (!done && !statement.ifPossible()) {
            throw statement.drop()
                    ? new AsterismException(SqlState.UNDEFINED_OBJECT, "snapshot \"%s\" does not exist".formatted(name))
                    : new AsterismException(
                            SqlState.DUPLICATE_OBJECT, "snapshot \"%s\" already exists".formatted(name));
        }
    }
}
