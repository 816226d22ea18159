package dev.asterism.engine.command;

import dev.asterism.engine.definition.ConstraintNames;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/** {@code CREATE [UNIQUE] INDEX}. The store builds it, and checks a unique one against the rows. */
record CreateIndexCommand(Statement.CreateIndex create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        TableDefinition table = execution.names().table(create.table());
        List<Integer> columnIds = Names.columns(table, create.columns()).stream()
                .map(ColumnDefinition::id)
                .toList();
        ConstraintNames names = new ConstraintNames(execution.catalog(), Dependencies.nameOf(table));
        String given = create.name();
        if (given != null && create.ifNotExists() && names.isKeyName(given)) {
            return 0;
        }
        List<KeyDefinition> keys = new ArrayList<>(table.keys());
        keys.add(new KeyDefinition(
                names.claimForKey(given, create.columns(), "idx"),
                create.unique() ? KeyDefinition.Kind.UNIQUE_INDEX : KeyDefinition.Kind.INDEX,
                columnIds,
                true));
        execution.changeCatalog(catalog -> catalog.withTable(table.withKeys(keys)));
        return 0;
    }
}
