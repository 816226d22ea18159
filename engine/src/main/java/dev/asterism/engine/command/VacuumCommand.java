package dev.asterism.engine.command;

import dev.asterism.engine.execution.SessionState;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.snapshot.Snapshot;

/** {@code VACUUM}, of what is committed. */
record VacuumCommand(Statement.Vacuum statement) implements Command.Control {
    @Override
    public void run(SessionState session, CancelFlag cancel) {
        QualifiedName name = statement.table();
        if (name == null) {
            session.services().compact(store -> store.vacuum(id -> true, cancel::check), cancel);
            return;
        }
        long tableId;
        try (Snapshot snapshot = session.services().store().snapshot()) {
            tableId = session.names(snapshot, AttachedTables.NONE).table(name).id();
        }
        session.services().compact(store -> store.vacuum(id -> id == tableId, cancel::check), cancel);
    }
}
