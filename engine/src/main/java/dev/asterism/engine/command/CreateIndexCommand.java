package dev.asterism.engine.command;

import dev.asterism.engine.definition.ConstraintNames;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.List;
import java.util.Optional;

/** {@code CREATE [UNIQUE] INDEX}. The store builds it, and checks a unique one against the rows. */
record CreateIndexCommand(Statement.CreateIndex create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        if (names.findView(create.table())
                .map(names::kindOf)
                .equals(Optional.of(Statement.ObjectKind.MATERIALIZED_VIEW))) {
            // PostgreSQL's scripts make one so that they can refresh concurrently.
            execution.note("a materialized view has no indexes, so none was made"
                    + (create.index().unique() ? ", and its rows are not checked for duplicates" : ""));
            return 0;
        }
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
