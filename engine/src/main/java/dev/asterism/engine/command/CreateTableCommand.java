package dev.asterism.engine.command;

import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;

/** {@code CREATE TABLE}. */
record CreateTableCommand(Statement.CreateTable create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        if (!create.ifNotExists() || !execution.names().exists(create.name())) {
            TableDefinition table = TableBuilder.build(execution, create.name(), create.elements());
            execution.changeCatalog(catalog -> catalog.withTable(table));
        }
        return 0;
    }
}
