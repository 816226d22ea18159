package dev.asterism.engine.command;

import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.definition.TableEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code ALTER TABLE}. Each action sees what those before it did. */
record AlterTableCommand(Statement.AlterTable alter) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        if (names.findTable(alter.name()).isEmpty() && alterOther(execution)) {
            return 0;
        }
        if (alter.ifExists() && !names.exists(alter.name())) {
            return 0;
        }
        TableDefinition table = execution.names().table(alter.name());
        for (Alteration alteration : alter.alterations()) {
            try (Execution step = execution.withParameters(List.of())) {
                new TableEditor(step, step.catalog().table(table.id())).apply(alteration);
            }
        }
        return 0;
    }

    /** As in PostgreSQL, the statement also renames views, sequences and indexes. Tells whether it did. */
    private boolean alterOther(Execution execution) {
        Alteration change =
                alter.alterations().size() == 1 ? alter.alterations().get(0) : null;
        if (!(change instanceof Alteration.RenameTable
                || change instanceof Alteration.SetSchema
                || change instanceof Alteration.RenameColumn)) {
            return false;
        }
        ObjectName name = new ObjectName(alter.name());
        ObjectFinder finder = new ObjectFinder(execution.names());
        Optional<Statement.ObjectKind> kind = execution
                .names()
                .findView(alter.name())
                .map(view -> execution.names().kindOf(view))
                .or(() -> Stream.of(Statement.ObjectKind.SEQUENCE, Statement.ObjectKind.INDEX)
                        .filter(each -> finder.exists(each, name))
                        .findFirst());
        kind.ifPresent(found -> new RenameCommand(new Statement.Rename(found, name, false, change)).run(execution));
        return kind.isPresent();
    }
}
