package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.write.RowChecks;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Carries out one action of {@code ALTER TABLE}. Only a change of type, or a new column whose value differs from row to
 * row, rewrites data.
 */
public final class TableEditor {
    private final Execution execution;
    private final TableDefinition table;

    /** The execution sees the table as the action finds it. */
    public TableEditor(Execution execution, TableDefinition table) {
        this.execution = execution;
        this.table = table;
    }

    public void apply(Alteration alteration) {
        if (alteration instanceof Alteration.AddColumn add) {
            addColumn(add);
        } else if (alteration instanceof Alteration.DropColumn drop) {
            dropColumn(drop);
        } else if (alteration instanceof Alteration.RenameColumn rename) {
            renameColumn(rename);
        } else if (alteration instanceof Alteration.SetDefault set) {
            setDefault(set);
        } else if (alteration instanceof Alteration.SetNullable set) {
            setNullable(set);
        } else if (alteration instanceof Alteration.SetType set) {
            setType(set);
        } else if (alteration instanceof Alteration.AddConstraint add) {
            storeChecked(TableBuilder.extend(execution, table, List.of(add.constraint())));
        } else if (alteration instanceof Alteration.DropConstraint drop) {
            dropConstraint(drop);
        } else {
            rename(((Alteration.RenameTable) alteration).newName());
        }
    }

    private void addColumn(Alteration.AddColumn add) {
        if (add.ifNotExists()
                && table.findColumn(((TableElement.Column) add.elements().get(0)).name())
                        .isPresent()) {
            return;
        }
        TableDefinition wider = TableBuilder.extend(execution, table, add.elements());
        ColumnDefinition column = wider.columns().get(table.columns().size());
        Expression value = execution.planner().defaultValue(column);
        if (column.identity() != null || Evaluators.isVolatile(value)) {
            List<Expression> row = oldRow();
            row.add(value);
            // An earlier attempt that did not commit may have drawn numbers under the same column id.
            TableRewriter.rewrite(
                    execution, table, TableRewriter.restartIdentities(execution, wider, List.of(column)), row);
            return;
        }
        Object fillValue = Evaluators.constant(value, execution.evaluation());
        storeChecked(replacing(
                wider,
                new ColumnDefinition(
                        column.id(),
                        column.name(),
                        column.type(),
                        column.nullable(),
                        column.defaultSql(),
                        null,
                        null,
                        fillValue)));
    }

    /** The table's own constraints and indexes on the column go with it. */
    private void dropColumn(Alteration.DropColumn drop) {
        if (drop.ifExists() && table.findColumn(drop.column()).isEmpty()) {
            return;
        }
        ColumnDefinition column = column(drop.column());
        if (table.columns().size() == 1) {
            throw invalid("cannot drop the only column of table \"%s\"".formatted(table.name()));
        }
        for (ViewDefinition view : viewsUsing(column)) {
            Dependencies.requireCascade(drop.cascade(), column.name(), view.describe());
            execution.changeCatalog(catalog -> Dependencies.drop(catalog, List.of(Dependencies.nameOf(view)), true));
        }
        TableDefinition narrower = table.withColumns(without(table.columns(), column::equals))
                .withKeys(without(table.keys(), key -> key.columnIds().contains(column.id())))
                .withForeignKeys(
                        without(table.foreignKeys(), key -> key.columnIds().contains(column.id())))
                .withChecks(without(
                        table.checks(),
                        check -> execution.planner().columnsOf(check.sql()).stream()
                                .anyMatch(name -> Names.same(name, column.name()))));
        storeWithFewerKeys(narrower, column.name(), drop.cascade());
    }

    private void renameColumn(Alteration.RenameColumn rename) {
        ColumnDefinition column = column(rename.column());
        refuseUnderViews("rename column \"%s\"".formatted(column.name()), viewsUsing(column));
        TableDefinition renamed = replacing(table, column.withName(rename.newName()));
        Names.requireDistinct(
                renamed.columns().stream().map(ColumnDefinition::name).toList());
        store(renamed.withChecks(table.checks().stream()
                .map(check -> new CheckDefinition(
                        check.name(), execution.planner().renameColumn(check.sql(), column.name(), rename.newName())))
                .toList()));
    }

    private void setDefault(Alteration.SetDefault set) {
        ColumnDefinition column = column(set.column()).withDefaultSql(set.defaultSql());
        if (column.identity() != null) {
            throw invalid("column \"%s\" is an identity column, which has no default".formatted(column.name()));
        }
        store(replacing(table, TableBuilder.defineDefault(execution, column)));
    }

    private void setNullable(Alteration.SetNullable set) {
        ColumnDefinition column = column(set.column());
        boolean inPrimaryKey = TableBuilder.primaryKey(table)
                .filter(key -> key.columnIds().contains(column.id()))
                .isPresent();
        if (set.nullable() && (inPrimaryKey || column.identity() != null)) {
            throw invalid("column \"%s\" is %s, so it must stay NOT NULL"
                    .formatted(column.name(), inPrimaryKey ? "in the primary key" : "an identity column"));
        }
        store(replacing(table, column.withNullable(set.nullable())));
    }

    private void setType(Alteration.SetType set) {
        ColumnDefinition column = column(set.column()).withType(set.type());
        refuseUnderViews("change the type of column \"%s\"".formatted(column.name()), viewsUsing(column));
        if (column.identity() != null && !set.type().kind().isInteger()) {
            throw invalid("column \"%s\" is an identity column, so it must stay an integer".formatted(column.name()));
        }
        TableDefinition retyped = replacing(table, TableBuilder.defineDefault(execution, column));
        List<Expression> row = oldRow();
        row.set(table.position(column.id()), execution.planner().conversion(table, column, set.usingSql()));
        // A literal that is compared with the column may only now be a zoned one.
        List<CheckDefinition> checks = table.checks().stream()
                .map(check ->
                        new CheckDefinition(check.name(), TableBuilder.defineCheck(execution, retyped, check.sql())))
                .toList();
        TableRewriter.rewrite(execution, table, retyped.withChecks(checks), row);
    }

    private void dropConstraint(Alteration.DropConstraint drop) {
        TableDefinition fewer = table.withKeys(
                        without(table.keys(), key -> isConstraint(key) && Names.same(key.name(), drop.name())))
                .withForeignKeys(without(table.foreignKeys(), key -> Names.same(key.name(), drop.name())))
                .withChecks(without(table.checks(), check -> Names.same(check.name(), drop.name())));
        if (!fewer.equals(table)) {
            storeWithFewerKeys(fewer, drop.name(), drop.cascade());
        } else if (!drop.ifExists()) {
            throw new AsterismException(
                    SqlState.UNDEFINED_OBJECT,
                    "table \"%s\" has no constraint \"%s\"".formatted(table.name(), drop.name()));
        }
    }

    private void rename(String newName) {
        refuseUnderViews(
                "rename table \"%s\"".formatted(table.name()),
                Dependencies.viewsOn(execution.catalog(), Dependencies.nameOf(table)));
        store(table.withName(table.schema(), newName)
                .withChecks(table.checks().stream()
                        .map(check -> new CheckDefinition(
                                check.name(), execution.planner().unqualified(check.sql())))
                        .toList()));
    }

    private void store(TableDefinition changed) {
        execution.changeCatalog(catalog -> catalog.withTable(changed));
    }

    /** The store checks new keys against the rows; new CHECK constraints are checked here. */
    private void storeChecked(TableDefinition changed) {
        store(changed);
        TableDefinition withNewChecks = changed.withChecks(without(changed.checks(), table.checks()::contains));
        if (withNewChecks.checks().isEmpty()) {
            return;
        }
        RowChecks checks =
                new RowChecks(changed, execution.writePlanner().checks(withNewChecks), execution.evaluation());
        try (Execution after = execution.withParameters(List.of());
                BatchReader rows = after.open(TableRewriter.scan(changed))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                checks.verify(batch);
            }
        }
    }

    private void storeWithFewerKeys(TableDefinition changed, String dropped, boolean cascade) {
        execution.changeCatalog(catalog -> Dependencies.withFewerKeys(catalog, changed, dropped, cascade));
    }

    private List<ViewDefinition> viewsUsing(ColumnDefinition column) {
        return Dependencies.viewsOn(execution.catalog(), Dependencies.nameOf(table)).stream()
                .filter(view -> execution.planner().columnsUsed(view, execution.planningContext()).stream()
                        .anyMatch(used -> Names.same(used.column(), column.name())
                                && Dependencies.same(
                                        new RelationName(used.schema(), used.table()), Dependencies.nameOf(table))))
                .toList();
    }

    /** A view is stored as text, which would no longer mean the same. */
    private static void refuseUnderViews(String action, List<ViewDefinition> views) {
        if (!views.isEmpty()) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot %s because %s depends on it; drop that first"
                            .formatted(action, views.get(0).describe()));
        }
    }

    private ColumnDefinition column(String name) {
        return Names.column(table.name(), table.columns(), name);
    }

    private List<Expression> oldRow() {
        List<Expression> row = new ArrayList<>();
        table.columns().forEach(column -> row.add(new Expression.Column(row.size(), column.type())));
        return row;
    }

    private static boolean isConstraint(KeyDefinition key) {
        return key.kind() == KeyDefinition.Kind.PRIMARY_KEY || key.kind() == KeyDefinition.Kind.UNIQUE;
    }

    private static TableDefinition replacing(TableDefinition table, ColumnDefinition column) {
        return table.withColumns(table.columns().stream()
                .map(old -> old.id() == column.id() ? column : old)
                .toList());
    }

    private static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
        return list.stream().filter(unwanted.negate()).toList();
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_TABLE_DEFINITION, message);
    }
}
