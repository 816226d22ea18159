package dev.asterism.engine.command;

import dev.asterism.engine.execution.Names;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code VACUUM}, of what is committed. */
record VacuumCommand(Statement.Vacuum statement) implements Command.Control {
    @Override
    public void run(SessionState session, CancelFlag cancel) {
        Set<Long> tableIds;
        try (Snapshot snapshot = session.services().store().snapshot()) {
            Names names = session.names(snapshot, AttachedTables.NONE);
            tableIds = statement.tables().stream()
                    .map(name -> names.table(name).id())
                    .collect(Collectors.toSet());
        }
        session.services()
                .compact(
                        store -> store.vacuum(id -> tableIds.isEmpty() || tableIds.contains(id), cancel::check),
                        cancel);
    }
}
