package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.write.RowChecks;
import dev.asterism.planner.parser.StoredExpression;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.Collections;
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
            addConstraint(add);
        } else if (alteration instanceof Alteration.DropConstraint drop) {
            dropConstraint(drop);
        } else if (alteration instanceof Alteration.ValidateConstraint validate) {
            validate(validate.name());
        } else if (alteration instanceof Alteration.RenameConstraint rename) {
            new Renamer(execution).renameConstraint(table, rename.name(), rename.newName());
        } else if (alteration instanceof Alteration.AddIdentity add) {
            addIdentity(add);
        } else if (alteration instanceof Alteration.SetIdentity set) {
            setIdentity(set);
        } else if (alteration instanceof Alteration.DropIdentity drop) {
            dropIdentity(drop);
        } else if (alteration instanceof Alteration.DropExpression drop) {
            dropExpression(drop);
        } else {
            new Renamer(execution).apply(table, alteration);
        }
    }

    private void addColumn(Alteration.AddColumn add) {
        if (add.ifNotExists()
                && table.findColumn(((TableElement.Column) add.elements().get(0))
                                .definition()
                                .name())
                        .isPresent()) {
            return;
        }
        TableDefinition wider = TableBuilder.extend(execution, table, add.elements());
        ColumnDefinition column = wider.columns().get(table.columns().size());
        Expression value = execution.tableTexts().defaultValue(column);
        if (column.identity() != null
                || column.generatedSql() != null
                || column.domainId() != null
                || Evaluators.isVolatile(value)) {
            List<Expression> row = oldRow();
            row.add(value);
            TableRewriter.rewrite(execution, table, wider, row);
            return;
        }
        TableDefinition filled =
                wider.withColumn(column.withFillValue(Evaluators.constant(value, execution.evaluation())));
        store(filled);
        verify(filled, without(filled.checks(), table.checks()::contains));
    }

    /** The table's own constraints and indexes on the column go with it. */
    private void dropColumn(Alteration.DropColumn drop) {
        if (drop.ifExists() && table.findColumn(drop.column()).isEmpty()) {
            return;
        }
        ColumnDefinition column = column(drop.column());
        Cascade cascade = Cascade.of(drop.cascade(), execution);
        List<ColumnDefinition> dropped = new ArrayList<>(generatedFrom(column));
        dropped.forEach(generated ->
                cascade.to(column.name(), "column \"%s\" of %s".formatted(generated.name(), table.describe())));
        dropped.add(column);
        if (table.columns().size() == dropped.size()) {
            throw invalid("cannot drop the only column of table \"%s\"".formatted(table.name()));
        }
        List<Identified> readers = dropped.stream()
                .flatMap(each -> Following.readersOf(execution, table, each).stream())
                .distinct()
                .toList();
        readers.forEach(reader -> cascade.to(column.name(), reader.describe()));
        execution.changeCatalog(catalog -> Dependencies.drop(catalog, readers, cascade));
        List<Integer> ids = dropped.stream().map(ColumnDefinition::id).toList();
        Predicate<String> readsDropped =
                sql -> dropped.stream().map(ColumnDefinition::name).anyMatch(new StoredExpression(sql)::reads);
        Following.change(execution, catalog -> {
            TableDefinition now = catalog.table(table.id());
            TableDefinition narrower = now.withColumns(without(now.columns(), each -> ids.contains(each.id())))
                    .withKeys(without(
                            now.keys(),
                            key -> !Collections.disjoint(key.columnIds(), ids)
                                    || (key.partial() != null
                                            && readsDropped.test(key.partial().sql()))))
                    .withForeignKeys(without(now.foreignKeys(), key -> !Collections.disjoint(key.columnIds(), ids)))
                    .withChecks(without(now.checks(), check -> readsDropped.test(check.sql())));
            return Dependencies.withFewerKeys(catalog, narrower, column.name(), cascade);
        });
    }

    private void renameColumn(Alteration.RenameColumn rename) {
        ColumnDefinition column = column(rename.column());
        TableDefinition renamed = table.withColumn(column.withName(rename.newName()));
        Names.requireDistinct(
                renamed.columns().stream().map(ColumnDefinition::name).toList());
        Following.change(
                execution,
                catalog -> catalog.withTable(
                        Renamer.withTexts(renamed, text -> text.renaming(column.name(), rename.newName()))));
    }

    private void setDefault(Alteration.SetDefault set) {
        ColumnDefinition column = column(set.column()).withDefaultSql(set.defaultSql());
        if (column.identity() != null) {
            throw invalid("column \"%s\" is an identity column, which has no default".formatted(column.name()));
        }
        if (column.generatedSql() != null) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR,
                    "column \"%s\" is generated, and so has no default".formatted(column.name()));
        }
        store(table.withColumn(execution.tableTexts().define(table, column)));
    }

    private void addIdentity(Alteration.AddIdentity add) {
        ColumnDefinition column = column(add.column());
        if (column.nullable()
                || column.identity() != null
                || column.defaultSql() != null
                || column.generatedSql() != null) {
            throw notSo(column, "must be NOT NULL, with no default and no identity, to become an identity column");
        }
        TableDefinition changed =
                table.withColumn(new SequenceEditor(execution).makeIdentity(table, column, add.identity()));
        execution.changeCatalog(catalog -> SequenceEditor.adopt(catalog.withTable(changed), changed));
    }

    private void setIdentity(Alteration.SetIdentity set) {
        ColumnDefinition column = column(set.column());
        NamedObject sequence = sequenceOf(column);
        new SequenceEditor(execution).alter(sequence, set.options());
        if (set.always() != null) {
            store(table.withColumn(column.withIdentity(new ColumnDefinition.Identity(set.always(), sequence.id()))));
        }
    }

    private void dropIdentity(Alteration.DropIdentity drop) {
        ColumnDefinition column = column(drop.column());
        if (column.identity() != null || !drop.ifExists()) {
            NamedObject sequence = sequenceOf(column);
            execution.changeCatalog(catalog -> Dependencies.drop(
                    catalog.withTable(table.withColumn(column.withIdentity(null))),
                    List.of(sequence),
                    Cascade.of(false, execution)));
        }
    }

    private void dropExpression(Alteration.DropExpression drop) {
        ColumnDefinition column = column(drop.column());
        if (column.generatedSql() != null) {
            store(table.withColumn(column.withGeneratedSql(null).withUses(List.of())));
        } else if (!drop.ifExists()) {
            throw notSo(column, "is not generated");
        }
    }

    private NamedObject sequenceOf(ColumnDefinition column) {
        if (column.identity() == null) {
            throw notSo(column, "is not an identity column");
        }
        return execution.catalog().findObject(column.identity().sequenceId()).orElseThrow();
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
        store(table.withColumn(column.withNullable(set.nullable())));
    }

    private void setType(Alteration.SetType set) {
        ColumnDefinition column = new TypeEditor(execution)
                .resolved(column(set.column()).withType(set.type()).withDomainId(null));
        Following.readersOf(execution, table, column).stream().findFirst().ifPresent(reader -> {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot change the type of column \"%s\" because %s depends on it; drop that first"
                            .formatted(column.name(), reader.describe()));
        });
        if (!generatedFrom(column).isEmpty()) {
            throw AsterismException.unsupported("changing the type of a column that a generated column reads");
        }
        if (column.identity() != null && !column.type().kind().isInteger()) {
            throw invalid("column \"%s\" is an identity column, so it must stay an integer".formatted(column.name()));
        }
        if (column.identity() != null) {
            new SequenceEditor(execution).retype(sequenceOf(column), column.type());
        }
        List<Expression> row = oldRow();
        // A literal that is compared with the column may only now be a zoned one.
        TableDefinition retyped = execution.tableTexts().define(table.withColumn(column));
        row.set(table.position(column.id()), execution.tableTexts().conversion(table, column, set.usingSql()));
        TableRewriter.rewrite(execution, table, retyped, row);
    }

    private void addConstraint(Alteration.AddConstraint add) {
        TableDefinition changed = TableBuilder.extend(execution, table, List.of(add.constraint()));
        store(changed);
        if (add.validates()) {
            verify(changed, without(changed.checks(), table.checks()::contains));
        }
    }

    private void validate(String name) {
        if (table.constraintNames().noneMatch(each -> Names.same(each, name))) {
            throw noConstraint(name);
        }
        verify(table, without(table.checks(), check -> !Names.same(check.name(), name)));
    }

    private void dropConstraint(Alteration.DropConstraint drop) {
        TableDefinition fewer = table.withKeys(
                        without(table.keys(), key -> key.isConstraint() && Names.same(key.name(), drop.name())))
                .withForeignKeys(without(table.foreignKeys(), key -> Names.same(key.name(), drop.name())))
                .withChecks(without(table.checks(), check -> Names.same(check.name(), drop.name())));
        if (!fewer.equals(table)) {
            execution.changeCatalog(catalog ->
                    Dependencies.withFewerKeys(catalog, fewer, drop.name(), Cascade.of(drop.cascade(), execution)));
            if (!TableBuilder.primaryKey(fewer).equals(TableBuilder.primaryKey(table))) {
                Following.afterLosingKey(execution, fewer, drop.name(), Cascade.of(drop.cascade(), execution));
            }
        } else if (!drop.ifExists()) {
            throw noConstraint(drop.name());
        }
    }

    private AsterismException noConstraint(String name) {
        return new AsterismException(
                SqlState.UNDEFINED_OBJECT, "table \"%s\" has no constraint \"%s\"".formatted(table.name(), name));
    }

    private void store(TableDefinition changed) {
        execution.changeCatalog(catalog -> catalog.withTable(changed));
    }

    /** The store checks new keys against the rows; new CHECK constraints are checked here. */
    private void verify(TableDefinition changed, List<CheckDefinition> unchecked) {
        TableDefinition withNewChecks = changed.withChecks(unchecked);
        if (withNewChecks.checks().isEmpty()) {
            return;
        }
        RowChecks checks =
                new RowChecks(changed, execution.writePlanner().checks(withNewChecks), execution.evaluation());
        try (Execution after = execution.withParameters(List.of());
                BatchReader rows = after.runs().open(TableRewriter.scan(changed))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                checks.verify(batch);
            }
        }
    }

    private List<ColumnDefinition> generatedFrom(ColumnDefinition column) {
        return table.columns().stream()
                .filter(each ->
                        each.generatedSql() != null && new StoredExpression(each.generatedSql()).reads(column.name()))
                .toList();
    }

    private ColumnDefinition column(String name) {
        return Names.column(table.name(), table.columns(), name);
    }

    private List<Expression> oldRow() {
        List<Expression> row = new ArrayList<>();
        table.columns().forEach(column -> row.add(new Expression.Column(row.size(), column.type())));
        return row;
    }

    private static AsterismException notSo(ColumnDefinition column, String problem) {
        return new AsterismException(
                SqlState.NOT_IN_PREREQUISITE_STATE, "column \"%s\" %s".formatted(column.name(), problem));
    }

    private static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
        return list.stream().filter(unwanted.negate()).toList();
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_TABLE_DEFINITION, message);
    }
}
