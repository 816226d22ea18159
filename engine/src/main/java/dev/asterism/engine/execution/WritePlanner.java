package dev.asterism.engine.execution;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.PlanSummary;
import dev.asterism.planner.PlannedChange;
import dev.asterism.planner.PlannedInsert;
import dev.asterism.planner.Planner;
import dev.asterism.planner.Returning;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends the planner's rows in a write, with the CHECK constraints that it must keep. */
public record WritePlanner(Planner planner, Catalog catalog) {
    /** A plain insert of rows that have all the table's columns. */
    public WriteExec insert(TableDefinition table, PhysicalPlan rows) {
        return new WriteExec(
                rows,
                table.id(),
                table.name(),
                WriteExec.Kind.INSERT,
                Map.of(table.id(), checks(table)),
                null,
                List.of());
    }

    public List<WriteExec.Check> checks(TableDefinition table) {
        return table.checks().stream()
                .map(check -> new WriteExec.Check(check.name(), planner.checkCondition(table, check)))
                .toList();
    }

    public WritePlan of(PlannedInsert insert) {

        return write(
                insert.table(),
                insert.rows(),
                WriteExec.Kind.INSERT,
                insert.onConflict(),
                insert.returning(),
                insert.parameterTypes(),
                insert.summary());
    }

    public WritePlan of(Statement.ChangeKind statement, PlannedChange change) {
        WriteExec.Kind kind = switch (statement) {
            case UPDATE -> WriteExec.Kind.UPDATE;
            case DELETE -> WriteExec.Kind.DELETE;
            case MERGE -> WriteExec.Kind.MERGE;
        };
        return write(
                change.table(),
                change.rows(),
                kind,
                null,
                change.returning(),
                change.parameterTypes(),
                change.summary());
    }

    private WritePlan write(
            TableDefinition table,
            PhysicalPlan rows,
            WriteExec.Kind kind,
            WriteExec.@Nullable OnConflict onConflict,
            @Nullable Returning returning,
            List<DataType> parameterTypes,
            PlanSummary summary) {
        Map<Long, List<WriteExec.Check>> checks = new HashMap<>();
        checks.put(table.id(), checks(table));
        if (kind == WriteExec.Kind.DELETE || kind == WriteExec.Kind.MERGE) {
            addChecksOfChildren(table, checks);
        }
        Returning result = Objects.requireNonNullElse(returning, new Returning(List.of(), List.of()));
        WriteExec write =
                new WriteExec(rows, table.id(), table.name(), kind, Map.copyOf(checks), onConflict, result.values());
        // The tables with checks are the target, and those that a deletion cascades to.
        Access access = summary.access().alsoWriting(checks.keySet());
        return new WritePlan(
                write, result.columns(), parameterTypes, new PlanSummary(access, summary.notes(), summary.rules()));
    }

    /** A delete may cascade to any depth, and end by setting some table's column to NULL. */
    private void addChecksOfChildren(TableDefinition parent, Map<Long, List<WriteExec.Check>> checks) {
        for (Catalog.Reference reference : catalog.referencesTo(parent.id())) {
            TableDefinition child = reference.child();
            if (reference.foreignKey().onDelete() != ForeignKeyDefinition.OnDelete.RESTRICT
                    && !checks.containsKey(child.id())) {
                checks.put(child.id(), checks(child));
                addChecksOfChildren(child, checks);
            }
        }
    }
}
