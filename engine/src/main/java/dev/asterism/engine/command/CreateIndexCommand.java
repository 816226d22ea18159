package dev.asterism.engine.command;

import dev.asterism.engine.definition.ConstraintNames;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import java.util.List;
import java.util.Optional;

/** {@code CREATE [UNIQUE] INDEX}. The store builds that of a table, and checks a unique one against the rows. */
record CreateIndexCommand(Statement.CreateIndex create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        Optional<TableDefinition> view =
                names.findView(create.table()).flatMap(found -> Materialization.indexed(found, execution.catalog()));
        TableDefinition table = view.orElseGet(() -> names.table(create.table()));
        String given = create.index().name();
        if (given != null
                && create.ifNotExists()
                && new ConstraintNames(execution.catalog(), Dependencies.nameOf(table)).isKeyName(given)) {
            return 0;
        }
        if (view.isPresent() && create.index().whereSql() != null) {
            if (create.index().unique()) {
                throw AsterismException.unsupported("a unique index with WHERE on a materialized view");
            }
            execution.note("a materialized view is always scanned, so no index was made");
            return 0;
        }
        TableDefinition indexed = TableBuilder.extend(execution, table, List.of(create.index()));
        execution.changeCatalog(catalog -> Materialization.withIndexed(indexed, catalog));
        if (view.isPresent() && create.index().unique()) {
            check(indexed, execution);
        }
        return 0;
    }

    private static void check(TableDefinition view, Execution execution) {
        Materialization part =
                Materialization.of(view.id(), execution.catalog()).orElseThrow();
        if (part.isRollup()) {
            execution.note(
                    "a rollup never makes a writer fail, so it is checked for duplicates now and at each REFRESH");
        }
        if (part.isRollup() || part.isFilled()) {
            UniqueRows.require(view, view.keys().get(view.keys().size() - 1), execution);
        }
    }
}
