package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.parser.StoredExpression;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Gives objects other names and schemas. Whatever depends on them follows. */
public final class Renamer {
    private final Execution execution;

    public Renamer(Execution execution) {
        this.execution = execution;
    }

    /** Renames or moves a table, a view or a named object, or renames a view's column. */
    public void apply(Identified target, Alteration change) {
        if (change instanceof Alteration.RenameTable rename) {
            if (!(target instanceof NamedObject object) || object.definition().isRelation()) {
                requireFree(target, target.schema(), rename.newName());
            }
            Following.change(execution, catalog -> moved(catalog, target, target.schema(), rename.newName()));
            if (target instanceof NamedObject) {
                execution.changeCatalog(catalog -> TypeEditor.withOwnName(catalog, target.id()));
            }
        } else if (change instanceof Alteration.SetSchema set) {
            move(target, execution.names().schema(set.schema()));
        } else if (change instanceof Alteration.RenameColumn rename && target instanceof ViewDefinition view) {
            ColumnDefinition old = Names.column(view.name(), view.columns(), rename.column());
            List<ColumnDefinition> columns = view.columns().stream()
                    .map(column -> column.equals(old) ? column.withName(rename.newName()) : column)
                    .toList();
            Names.requireDistinct(columns.stream().map(ColumnDefinition::name).toList());
            Following.change(execution, catalog -> catalog.withView(view.withColumns(columns)));
        } else {
            throw new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE, "this change is for a table, and not for " + target.describe());
        }
    }

    private void move(Identified target, String schema) {
        if (SearchPath.isTemporary(target.schema())
                || (target instanceof NamedObject object && object.partOf() != null)) {
            throw AsterismException.unsupported(
                    "moving %s, which is temporary or belongs to a table,".formatted(target.describe()));
        }
        if (Names.same(schema, target.schema())) {
            return;
        }
        if (!(target instanceof NamedObject)) {
            requireFree(target, schema, target.name());
        }
        Materialization.indexed(target, execution.catalog()).ifPresent(table -> {
            ConstraintNames names = new ConstraintNames(execution.catalog(), new RelationName(schema, table.name()));
            table.keys().forEach(key -> names.claimForKey(key.name(), List.of(), ""));
        });
        Following.change(execution, catalog -> {
            Catalog changed = moved(catalog, target, schema, target.name());
            for (NamedObject part : catalog.partsOf(target.id())) {
                changed = part.schema().equals(target.schema()) ? moved(changed, part, schema, part.name()) : changed;
            }
            return changed;
        });
    }

    public void renameSchema(String written, String newName) {
        String schema = execution.names().schema(written);
        Names.requireNotTemporary(newName);
        if (execution.names().path().findSchema(newName).isPresent()) {
            throw new AsterismException(SqlState.DUPLICATE_SCHEMA, "schema \"%s\" already exists".formatted(newName));
        }
        Following.change(execution, catalog -> {
            Catalog changed = catalog.withSchema(newName);
            for (Identified held : catalog.all()
                    .filter(each -> Names.same(each.schema(), schema))
                    .toList()) {
                changed = moved(changed, held, newName, held.name());
            }
            return changed.withPermissions(
                            changed.permissions().renamingSchema(catalog.securable(schema), changed.securable(newName)))
                    .withoutSchema(schema);
        });
    }

    /** Renames a key, an index, a foreign key or a check. */
    public void renameConstraint(TableDefinition table, String name, String newName) {
        if (table.constraintNames().noneMatch(each -> Names.same(each, name))) {
            throw new AsterismException(
                    SqlState.UNDEFINED_OBJECT, "table \"%s\" has no constraint \"%s\"".formatted(table.name(), name));
        }
        ConstraintNames names = new ConstraintNames(execution.catalog(), Dependencies.nameOf(table));
        String claimed = table.hasKeyNamed(name)
                ? names.claimForKey(newName, List.of(), "")
                : names.claim(newName, List.of(), "");
        UnaryOperator<String> renamed = old -> Names.same(old, name) ? claimed : old;
        TableDefinition changed = table.withKeys(table.keys().stream()
                        .map(key -> key.withName(renamed.apply(key.name())))
                        .toList())
                .withForeignKeys(table.foreignKeys().stream()
                        .map(key -> key.withName(renamed.apply(key.name())))
                        .toList())
                .withChecks(table.checks().stream()
                        .map(check -> new CheckDefinition(renamed.apply(check.name()), check.sql(), check.uses()))
                        .toList());
        execution.changeCatalog(catalog -> Materialization.withIndexed(changed, catalog));
    }

    /** A view would otherwise take the place of another. A name may change its case. */
    private void requireFree(Identified target, String schema, String name) {
        boolean onlyCase = Names.same(schema, target.schema()) && Names.same(name, target.name());
        if (!onlyCase && execution.catalog().hasRelation(schema, name)) {
            throw new AsterismException(SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists".formatted(name));
        }
    }

    private static Catalog moved(Catalog catalog, Identified target, String schema, String name) {
        if (target instanceof TableDefinition table) {
            return catalog.withTable(withTexts(table.withName(schema, name), StoredExpression::unqualified));
        }
        return catalog.with(
                target instanceof ViewDefinition view
                        ? view.withName(schema, name)
                        : ((NamedObject) target).withName(schema, name));
    }

    /** A table in which each text that reads its columns is rewritten. */
    static TableDefinition withTexts(TableDefinition table, Function<StoredExpression, String> rewrite) {
        UnaryOperator<String> text = sql -> rewrite.apply(new StoredExpression(sql));
        return table.withColumns(table.columns().stream()
                        .map(column -> column.generatedSql() == null
                                ? column
                                : column.withGeneratedSql(text.apply(column.generatedSql())))
                        .toList())
                .withChecks(table.checks().stream()
                        .map(check -> new CheckDefinition(check.name(), text.apply(check.sql()), check.uses()))
                        .toList())
                .withKeys(table.keys().stream()
                        .map(key -> key.partial() == null
                                ? key
                                : key.withPartial(new KeyDefinition.Partial(
                                        text.apply(key.partial().sql()),
                                        key.partial().uses(),
                                        key.partial().unique())))
                        .toList());
    }
}
