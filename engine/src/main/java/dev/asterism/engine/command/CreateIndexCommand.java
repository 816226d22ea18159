package dev.asterism.engine.command;

import dev.asterism.engine.definition.ConstraintNames;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.List;

/** {@code CREATE [UNIQUE] INDEX}. The store builds it, and checks a unique one against the rows. */
record CreateIndexCommand(Statement.CreateIndex create) implements Command.Write {
    @Override
    public long run(Execution execution) {

        TableDefinition table = execution.names().table(create.table());
        String given = create.index().name();
        if (given == null
                || !create.ifNotExists()
                || !new ConstraintNames(execution.catalog(), Dependencies.nameOf(table)).isKeyName(given)) {
            TableDefinition indexed = TableBuilder.extend(execution, table, List.of(create.index()));
            execution.changeCatalog(catalog -> catalog.withTable(indexed));
        }
        return 0;
    }
}
