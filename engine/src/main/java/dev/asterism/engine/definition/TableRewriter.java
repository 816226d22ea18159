package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.transaction.TableChange;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Replaces all the rows of tables, and with them their definitions. */
public final class TableRewriter {
    private TableRewriter() {}

    /** Empties tables. No other table's enforced foreign key may refer to them. */
    public static void truncate(Execution execution, Collection<TableDefinition> tables) {
        replace(execution, tables, () -> {});
    }

    /** Gives a table a new definition, and rows computed from those of the old one. Every constraint is checked. */
    static void rewrite(Execution execution, TableDefinition old, TableDefinition table, List<Expression> newRow) {
        WriteExec write = execution.writePlanner().insert(table, new ProjectExec(scan(old), newRow));
        replace(execution, List.of(table), () -> execution.runs().write(write));
    }

    /** Every row and column of a table. */
    static ScanExec scan(TableDefinition table) {
        List<ScanExec.ScanColumn> columns = table.columns().stream()
                .map(column -> new ScanExec.ScanColumn(column.id(), column.name(), column.type()))
                .toList();
        return new ScanExec(table.id(), table.name(), columns, null);
    }

    /** Foreign keys to the tables are lifted while they are empty, and checked as they are put back. */
    static void replace(Execution execution, Collection<TableDefinition> tables, Runnable refill) {
        Map<Long, TableDefinition> replaced = new HashMap<>();
        tables.forEach(table -> replaced.put(table.id(), table));
        Set<TableDefinition> children = tables.stream()
                .flatMap(table -> execution.catalog().referencesTo(table.id()).stream())
                .map(Catalog.Reference::child)
                .collect(Collectors.toSet());
        for (TableDefinition child : children) {
            execution.changeCatalog(catalog -> catalog.withTable(withoutKeysTo(replaced.keySet(), child)));
        }
        for (TableDefinition table : tables) {
            try (TableChange change = execution.transaction().replace(withoutKeysTo(replaced.keySet(), table))) {
                change.finish();
            }
            execution.changeCatalog(catalog -> SequenceEditor.adopt(catalog, table));
        }
        refill.run();
        // A new definition may refer to its own table, and so be among the children for the first time.
        Map<Long, TableDefinition> restored = new HashMap<>(replaced);
        children.forEach(child -> restored.putIfAbsent(child.id(), child));
        for (TableDefinition table : restored.values()) {
            execution.changeCatalog(
                    catalog -> table.equals(catalog.table(table.id())) ? catalog : catalog.withTable(table));
        }
    }

    private static TableDefinition withoutKeysTo(Set<Long> parents, TableDefinition table) {
        return table.withForeignKeys(table.foreignKeys().stream()
                .filter(key -> !parents.contains(key.parentTableId()))
                .toList());
    }
}
