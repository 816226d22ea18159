package dev.asterism.engine.command;

import dev.asterism.engine.access.Guard;
import dev.asterism.engine.definition.TableRewriter;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.rollup.RollupMaintenance;
import dev.asterism.executor.kernel.Concealment;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.privilege.Privilege;
import java.util.List;

/** {@code REFRESH MATERIALIZED VIEW}. A rollup needs none, but is computed anew once the transaction has ended. */
record RefreshCommand(Statement.Refresh refresh) implements Command.Write {
    @Override
    public long run(Execution execution) {
        ViewDefinition view = execution.names().materializedView(refresh.name());
        refresh(view, refresh.withData(), execution);
        if (refresh.withData()) {
            UniqueRows.require(view, execution);
        }
        return 0;
    }

    /** Returns how many rows it stored. */
    static long refresh(ViewDefinition view, boolean withData, Execution execution) {
        NamedObject object =
                Materialization.partOf(view.id(), execution.catalog()).orElseThrow();
        Materialization part = object.as(Materialization.class);
        if (part.isRollup()) {
            RollupMaintenance maintenance = execution.session().services().rollupMaintenance();
            CancelFlag cancel = execution.session().transactions().isOpen() ? new CancelFlag() : execution.cancel();
            // What fails here is left to the background, since the commit stands.
            execution
                    .session()
                    .transactions()
                    .atEnd(() -> Cleanup.attempt(
                            withData ? () -> maintenance.rebuild(view.id(), cancel) : maintenance::start));
            return 0;
        }
        TableDefinition table = execution.catalog().table(part.tableId());
        TableRewriter.truncate(execution, List.of(table));
        // Without its part it is an ordinary view, which gives the rows with its owner's rights.
        execution.changeCatalog(catalog -> catalog.withoutObject(object.id()));
        long rows = withData ? fill(table, view, execution) : 0;
        execution.changeCatalog(catalog -> catalog.withObject(object.withDefinition(part.filled(withData))));
        return rows;
    }

    private static long fill(TableDefinition table, ViewDefinition view, Execution execution) {
        try (Execution next = execution.withParameters(List.of())) {
            // Otherwise its functions would read with the rights of whoever refreshes it.
            next.actAsOwnerOf(view);
            Statement.Query query = (Statement.Query)
                    next.planner().parse("TABLE " + Spelling.of(view.schema()) + "." + Spelling.of(view.name()));
            PlannedQuery planned = next.plans().ofQuery(query);
            try {
                return next.runs().write(next.writePlanner().insert(table, planned.plan()), query.syntax());
            } catch (RuntimeException failure) {
                throw maySeeValues(execution.guard(), view, planned.summary().access())
                        ? failure
                        : Concealment.of(failure, view.describe());
            }
        }
    }

    /** The role {@code read-write} may refresh a view whose owner reads more than it may itself. */
    private static boolean maySeeValues(Guard refresher, ViewDefinition view, Access read) {
        return refresher.owns(view.securable())
                || read.needs().stream()
                        .allMatch(need -> need.privilege() != Privilege.SELECT || refresher.seesWhole(need.object()));
    }
}
