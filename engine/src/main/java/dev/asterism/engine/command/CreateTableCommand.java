package dev.asterism.engine.command;

import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;

/** {@code CREATE TABLE}. */
record CreateTableCommand(Statement.CreateTable create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        if (!create.ifNotExists() || !execution.names().isTaken(create.name(), create.temporary())) {
            TableBuilder.create(
                    execution, create.name(), create.temporary(), create.orReplace(), create.elements(), table -> 0);
        }
        return 0;
    }
}
