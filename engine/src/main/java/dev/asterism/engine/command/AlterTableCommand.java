package dev.asterism.engine.command;

import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.TableEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code ALTER TABLE}. Each action sees what those before it did. */
record AlterTableCommand(Statement.AlterTable alter) implements Command.Write {
    @Override
    public long run(Execution execution) {
        if (alter.ifExists() && !execution.names().exists(alter.name())) {
            return 0;
        }
        TableDefinition table = execution.names().table(alter.name());
        for (Alteration alteration : alter.alterations()) {
            try (Execution step = execution.withParameters(List.of())) {
                new TableEditor(step, step.catalog().table(table.id())).apply(alteration);
            }
        }
        try (Execution after = execution.withParameters(List.of())) {
            Dependencies.viewsOn(after.catalog(), Dependencies.nameOf(table))
                    .forEach(view -> requireValid(after, view));
        }
        return 0;
    }

    /** A new name for a column can make a name in a view ambiguous. */
    private static void requireValid(Execution execution, ViewDefinition view) {
        try {
            execution.planner().columnsUsed(view, execution.planningContext());
        } catch (AsterismException failure) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "the change would break view \"%s\": %s".formatted(view.name(), failure.getMessage()),
                    failure);
        }
    }
}
