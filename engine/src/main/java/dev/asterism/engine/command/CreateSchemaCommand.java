package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/** {@code CREATE SCHEMA}. */
record CreateSchemaCommand(Statement.CreateSchema create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        String name = create.name();
        Names.requireNotTemporary(name);
        if (execution.names().path().findSchema(name).isEmpty()) {
            execution.changeCatalog(catalog -> catalog.withSchema(name));
        } else if (!create.ifNotExists()) {
            throw new AsterismException(SqlState.DUPLICATE_SCHEMA, "schema \"%s\" already exists".formatted(name));
        }
        return 0;
    }
}
