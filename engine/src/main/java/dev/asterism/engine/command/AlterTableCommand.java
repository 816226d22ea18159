package dev.asterism.engine.command;

import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.definition.TableEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.execution.Securables;
import dev.asterism.engine.permission.Editing;
import dev.asterism.engine.permission.OwnerEditor;
import dev.asterism.engine.permission.PolicyEditor;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.Comparator;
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
        // A new owner comes last, since the other actions need the rights of the old one.
        List<Alteration> alterations = alter.alterations().stream()
                .sorted(Comparator.comparing(Alteration.SetOwner.class::isInstance))
                .toList();
        for (Alteration alteration : alterations) {
            try (Execution step = execution.withParameters(List.of())) {
                apply(alteration, step.catalog().table(table.id()), step);
            }
        }
        return 0;
    }

    private static void apply(Alteration alteration, TableDefinition table, Execution step) {
        if (alteration instanceof Alteration.SetOwner set) {
            Editing.run(step, editing -> new OwnerEditor(editing).change(Securables.Found.of(table), set.owner()));
        } else if (alteration instanceof Alteration.SwitchRowSecurity change) {
            Editing.run(step, editing -> new PolicyEditor(editing).switchRowSecurity(table, change));
        } else {
            new TableEditor(step, table).apply(alteration);
        }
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
        kind.ifPresent(found -> {
            Requirement.alter(found, name).check(execution);
            new RenameCommand(new Statement.Rename(found, name, false, change)).run(execution);
        });
        return kind.isPresent();
    }
}
