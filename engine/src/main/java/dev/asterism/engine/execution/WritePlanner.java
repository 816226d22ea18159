package dev.asterism.engine.execution;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.PlanSummary;
import dev.asterism.planner.PlannedChange;
import dev.asterism.planner.PlannedInsert;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.PlannedStage;
import dev.asterism.planner.Returning;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ends the rows of one statement in a write, with the rules of the tables that it changes. The role needs the right to call
 * the functions that those rules reach. For a table that a foreign key's action changes, its owner needs it.
 */
public final class WritePlanner {
    private final Catalog catalog;
    private final Authority authority;
    /** What the rules have needed so far. A plan keeps them, since it is cached. */
    private final Set<Access.Need> needs = new LinkedHashSet<>();

    public WritePlanner(Catalog catalog, Authority authority) {
        this.catalog = catalog;
        this.authority = authority;
    }

    /** A plain insert of rows that have all the table's columns. */
    public WriteExec insert(TableDefinition table, PhysicalPlan rows) {
        return new WriteExec(
                rows,
                table.id(),
                table.name(),
                WriteExec.Kind.INSERT,
                Map.of(table.id(), rules(table, textsFor(Authority.OWN))),
                null,
                List.of(),
                Map.of());
    }

    public List<WriteExec.Check> checks(TableDefinition table) {
        return checks(table, textsFor(Authority.OWN));
    }

    /** Binds texts that run with the privileges of the role itself, or else of a table's owner. */
    private TableTexts textsFor(long holder) {
        return TableTexts.over(catalog, Authority.requiring(own -> {
            Access.Need need = new Access.Need(own.object(), own.name(), own.privilege(), own.columns(), holder);
            if (needs.add(need)) {
                authority.require(need);
            }
        }));
    }

    private static List<WriteExec.Check> checks(TableDefinition table, TableTexts texts) {
        List<WriteExec.Check> checks = new ArrayList<>();
        texts.domainConditions(table).forEach(condition -> checks.add(new WriteExec.Check("", condition)));
        table.checks()
                .forEach(check -> checks.add(new WriteExec.Check(check.name(), texts.condition(table, check.sql()))));
        return checks;
    }

    private static WriteExec.Rules rules(TableDefinition table, TableTexts texts) {
        Map<Integer, Expression> generated = new HashMap<>();
        table.columns().stream()
                .filter(column -> column.generatedSql() != null)
                .forEach(column -> generated.put(column.id(), texts.generatedValue(table, column)));
        Map<Integer, Expression> defaults = new HashMap<>();
        table.foreignKeys().stream()
                .filter(key -> key.onDelete() == ForeignKeyDefinition.Action.SET_DEFAULT
                        || key.onUpdate() == ForeignKeyDefinition.Action.SET_DEFAULT)
                .flatMap(key -> key.columnIds().stream())
                .forEach(id -> defaults.put(id, texts.defaultValue(table.column(id))));
        Map<String, Expression> keyConditions = new HashMap<>();
        for (KeyDefinition key : table.keys()) {
            if (key.partial() != null && key.partial().unique()) {
                keyConditions.put(
                        key.name(), texts.condition(table, key.partial().sql()));
            }
        }
        return new WriteExec.Rules(checks(table, texts), generated, defaults, keyConditions);
    }

    public WritePlan of(PlannedInsert insert) {
        return write(
                insert.table(),
                insert.rows(),
                WriteExec.Kind.INSERT,
                insert.onConflict(),
                insert.returning(),
                insert.parameterTypes(),
                insert.policies(),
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
                change.policies(),
                change.summary());
    }

    /** A query with its stages. */
    public PlannedQuery of(PlannedQuery query) {
        return new PlannedQuery(
                staged(query.plan(), query.summary()),
                query.columns(),
                query.parameterTypes(),
                query.summary().requiring(needs),
                query.rollups());
    }

    /** Puts a statement's stages, if it has any, before its plan. */
    private PhysicalPlan staged(PhysicalPlan plan, PlanSummary summary) {
        List<StagesExec.Stage> stages = summary.stages().stream()
                .map(stage -> new StagesExec.Stage(rowsOf(stage), stage.claims()))
                .toList();
        return stages.isEmpty() ? plan : new StagesExec(stages, plan);
    }

    private PhysicalPlan rowsOf(PlannedStage stage) {
        if (stage.write() instanceof PlannedStage.Change change) {
            return of(change.kind(), change.planned()).write().withInput(stage.rows());
        }
        return stage.write() instanceof PlannedStage.Insert insert
                ? of(insert.planned()).write().withInput(stage.rows())
                : stage.rows();
    }

    private WritePlan write(
            TableDefinition table,
            PhysicalPlan rows,
            WriteExec.Kind kind,
            WriteExec.@Nullable OnConflict onConflict,
            @Nullable Returning returning,
            List<DataType> parameterTypes,
            Map<WriteExec.Stage, PhysicalPlan> policies,
            PlanSummary summary) {
        Map<Long, WriteExec.Rules> rules = new HashMap<>(Map.of(table.id(), rules(table, textsOfTarget(table, kind))));
        boolean deletes = kind == WriteExec.Kind.DELETE || kind == WriteExec.Kind.MERGE;
        if (kind != WriteExec.Kind.INSERT
                || (onConflict != null && !onConflict.newRow().isEmpty())) {
            addRulesOfChildren(
                    table,
                    deletes,
                    kind != WriteExec.Kind.DELETE
                            || !catalog.referencesTo(table.id()).stream()
                                    .allMatch(each ->
                                            each.foreignKey().onDelete() == ForeignKeyDefinition.Action.RESTRICT),
                    rules);
        }
        Returning result = Objects.requireNonNullElse(returning, new Returning(List.of(), List.of()));
        WriteExec write = new WriteExec(
                staged(rows, summary),
                table.id(),
                table.name(),
                kind,
                Map.copyOf(rules),
                onConflict,
                result.values(),
                policies);
        return new WritePlan(write, result.columns(), parameterTypes, summary.requiring(needs));
    }

    /** A {@code DELETE} runs its own table's rules only when the action of a foreign key leads back to that table. */
    private TableTexts textsOfTarget(TableDefinition table, WriteExec.Kind kind) {
        if (kind != WriteExec.Kind.DELETE) {
            return textsFor(Authority.OWN);
        }
        return table.foreignKeys().stream().anyMatch(WritePlanner::acts)
                        && !catalog.referencesTo(table.id()).isEmpty()
                ? textsFor(table.id())
                : TableTexts.over(catalog);
    }

    private static boolean acts(ForeignKeyDefinition key) {
        return key.onDelete() != ForeignKeyDefinition.Action.RESTRICT
                || key.onUpdate() != ForeignKeyDefinition.Action.RESTRICT;
    }

    /** An action may set off others, of either kind and to any depth. */
    private void addRulesOfChildren(
            TableDefinition parent, boolean deletes, boolean updates, Map<Long, WriteExec.Rules> rules) {
        for (Catalog.Reference reference : catalog.referencesTo(parent.id())) {
            ForeignKeyDefinition key = reference.foreignKey();
            TableDefinition child = reference.child();
            boolean acts = (deletes && key.onDelete() != ForeignKeyDefinition.Action.RESTRICT)
                    || (updates && key.onUpdate() != ForeignKeyDefinition.Action.RESTRICT);
            if (acts && !rules.containsKey(child.id())) {
                rules.put(child.id(), rules(child, textsFor(child.id())));
                addRulesOfChildren(child, deletes, true, rules);
            }
        }
    }
}
