package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.privilege.Privilege;

/** {@code LOCK TABLE}, which claims whole tables as {@code FOR UPDATE} claims rows. */
record LockCommand(Statement.LockTable lock) implements Command.Write {
    @Override
    public long run(Execution execution) {
        for (QualifiedName name : lock.tables()) {
            TableDefinition table = execution.names().table(name);
            execution.guard().require(table.securable(), table.name(), Privilege.UPDATE);
            execution.transaction().claimTable(table.id(), lock.exclusive());
        }
        return 0;
    }
}
