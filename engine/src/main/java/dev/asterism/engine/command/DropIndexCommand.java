package dev.asterism.engine.command;

import dev.asterism.engine.definition.Cascade;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code DROP INDEX}. */
record DropIndexCommand(Statement.Drop drop) implements Command.Write {
    @Override
    public long run(Execution execution) {
        for (QualifiedName name : drop.names()) {
            try (Execution step = execution.withParameters(List.of())) {
                ObjectFinder finder = new ObjectFinder(step.names());
                if (!drop.ifExists() || finder.findIndex(name).isPresent()) {
                    ObjectFinder.Index index = finder.index(name);
                    TableDefinition table = without(index.table(), index.key());
                    step.changeCatalog(catalog -> catalog.findTable(table.id()).isEmpty()
                            ? Materialization.withIndexed(table, catalog)
                            : Dependencies.withFewerKeys(
                                    catalog, table, index.key().name(), Cascade.of(drop.cascade(), step)));
                }
            }
        }
        return 0;
    }

    private static TableDefinition without(TableDefinition table, KeyDefinition index) {
        if (index.isConstraint()) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop \"%s\" because it is a constraint of table \"%s\""
                            .formatted(index.name(), table.name()));
        }
        return table.withKeys(
                table.keys().stream().filter(key -> !key.equals(index)).toList());
    }
}
