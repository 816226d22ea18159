package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.rollup.RollupReads;
import dev.asterism.engine.setting.Setting;
import dev.asterism.planner.RollupQueries;
import dev.asterism.planner.rollup.Mismatch;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.List;

/** {@code CREATE MATERIALIZED VIEW}: a rollup if the query has the shape of one, and otherwise stored rows. */
record CreateMaterializedViewCommand(Statement.CreateMaterializedView create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        ViewDefinition view = new CreateViewCommand(create.view(), false).define(execution);
        if (view == null) {
            return 0;
        }
        String reason = whyNoRollup(view, execution);
        long tableId =
                reason.isEmpty() ? Materialization.ROLLUP : execution.store().newTableId();
        long partId = execution.store().newTableId();
        Materialization part = new Materialization(
                execution.settings().get(Setting.TIME_ZONE).getId(), tableId, false, reason, List.of());
        NamedObject object = new NamedObject(partId, NamedObject.NO_SCHEMA, Long.toString(partId), part)
                .asPartOf(new NamedObject.Whole(view.id(), null));
        execution.changeCatalog(
                catalog -> (part.isRollup() ? catalog : catalog.withTable(table(view, tableId))).withObject(object));
        execution.note(
                part.isRollup()
                        ? "\"%s\" is a rollup: it is always current, and answers other queries too"
                                .formatted(view.name())
                        : "\"%s\" is no rollup, since %s: it changes only at REFRESH, and answers no other query"
                                .formatted(view.name(), reason));
        try (Execution next = execution.withParameters(List.of())) {
            return RefreshCommand.refresh(view, create.withData(), next);
        }
    }

    /** Empty if it is one. */
    private static String whyNoRollup(ViewDefinition view, Execution execution) {
        try {
            RollupShape shape = RollupQueries.shapeOf(view, execution.planningContext());
            if (!view.attachedColumns().isEmpty()) {
                return "it reads a file or an attached table";
            }
            return execution.guard().rights().seesWhole(shape.tableIds()) ? "" : RollupReads.OWNER_IS_LIMITED;
        } catch (Mismatch mismatch) {
            return String.valueOf(mismatch.getMessage());
        }
    }

    private static TableDefinition table(ViewDefinition view, long id) {
        return new TableDefinition(
                id,
                NamedObject.NO_SCHEMA,
                view.name() + "#" + id,
                view.columns(),
                List.of(),
                List.of(),
                List.of(),
                null);
    }
}
