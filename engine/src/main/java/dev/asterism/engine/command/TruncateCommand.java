package dev.asterism.engine.command;

import dev.asterism.engine.definition.SequenceEditor;
import dev.asterism.engine.definition.TableRewriter;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Privilege;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** {@code TRUNCATE}, which reads no row and can be rolled back. */
record TruncateCommand(Statement.Truncate truncate) implements Command.Write {
    @Override
    public long run(Execution execution) {
        List<TableDefinition> tables = truncate.tables().stream()
                .map(execution.names()::table)
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        // The list grows as CASCADE finds more tables.
        for (int next = 0; next < tables.size(); next++) {
            TableDefinition table = tables.get(next);

            for (Catalog.Reference reference : execution.catalog().referencesTo(table.id())) {
                if (reference.foreignKey().enforced() && !tables.contains(reference.child())) {
                    requireCascade(table, reference.child());
                    tables.add(reference.child());
                }
            }
        }
        tables.forEach(table -> execution.guard().require(table.securable(), table.name(), Privilege.TRUNCATE));
        if (truncate.restartIdentity()) {
            tables.forEach(table -> execution.catalog().partsOf(table.id()).forEach(execution.guard()::requireAlter));
            tables.forEach(new SequenceEditor(execution)::restartOwnedBy);
        }
        TableRewriter.truncate(execution, tables);
        return 0;
    }

    private void requireCascade(TableDefinition parent, TableDefinition child) {
        if (!truncate.cascade()) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot truncate \"%s\" alone, because table \"%s\" refers to it; name that too, or add CASCADE"
                            .formatted(parent.name(), child.name()));
        }
    }
}
