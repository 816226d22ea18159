package dev.asterism.engine.command;

import dev.asterism.engine.execution.SessionState;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;

/** {@code VACUUM}, of what is committed. */
record VacuumCommand(Statement.Vacuum statement) implements Command.Control {
    @Override
    public void run(SessionState session) {
        Store store = session.services().store();
        QualifiedName name = statement.table();
        if (name == null) {
            store.vacuum();
            return;
        }
        Catalog catalog;
        try (Snapshot snapshot = store.snapshot()) {
            catalog = snapshot.catalog();
        }
        store.vacuum(session.names(catalog).table(name).id());
    }
}
