package dev.asterism.engine.command;

import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.Following;
import dev.asterism.engine.definition.ViewIds;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.permission.Upkeep;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code CREATE [OR REPLACE] VIEW}. An {@code invoker} view reads with the rights of its reader. */
record CreateViewCommand(Statement.CreateView create, boolean invoker) implements Command.Write {
    @Override
    public long run(Execution execution) {
        define(execution);
        return 0;
    }

    /** Null if the name is taken, and the statement allows that. */
    @Nullable
    ViewDefinition define(Execution execution) {
        Names names = execution.names();
        boolean exists = names.isTaken(create.name(), false);
        if (exists && create.ifNotExists()) {
            return null;
        }
        ViewDefinition old = exists && create.orReplace() ? names.view(create.name()) : null;
        RelationName name = old == null ? names.unused(create.name(), false) : Dependencies.nameOf(old);
        ViewDefinition defined = execution
                .planner()
                .define(
                        create,
                        execution.planningContext(),
                        execution.evaluation().timeZone());
        Names.requireDistinct(
                defined.columns().stream().map(ColumnDefinition::name).toList());
        if (defined.dependencies().stream().anyMatch(used -> SearchPath.isTemporary(used.schema()))) {
            throw AsterismException.unsupported("a view of a temporary table");
        }
        if (old != null) {
            checkReplacement(names.catalog(), old, defined);
        }
        ViewDefinition view =
                defined.withName(name.schema(), name.name()).withComment(old == null ? null : old.comment());
        ViewDefinition stored = ViewIds.assign(view, old, execution.store());
        execution.changeCatalog(catalog -> replacing(catalog, old, stored));
        Upkeep.written(execution, stored, invoker);
        return stored;
    }

    static Catalog replacing(Catalog catalog, @Nullable ViewDefinition old, ViewDefinition view) {
        boolean appends = old != null && view.columns().size() > old.columns().size();
        return (old != null && appends ? Following.beforeAppending(catalog, old) : catalog).withView(view);
    }

    /** Under other views, a replacement can only add columns at the end. */
    static void checkReplacement(Catalog catalog, ViewDefinition old, ViewDefinition replacement) {
        List<ViewDefinition> dependents = Dependencies.viewsOn(catalog, Dependencies.nameOf(old));
        boolean circular = Stream.concat(Stream.of(old), dependents.stream())
                .map(Dependencies::nameOf)
                .anyMatch(
                        above -> replacement.dependencies().stream().anyMatch(used -> Dependencies.same(used, above)));
        if (circular) {
            throw new AsterismException(
                    SqlState.INVALID_RECURSION, "view \"%s\" would depend on itself".formatted(old.name()));
        }
        List<Identified> users = Dependencies.usersOf(catalog, List.of(old));
        if (!users.isEmpty() && Collections.indexOfSubList(signature(replacement), signature(old)) != 0) {
            throw new AsterismException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "cannot change the columns of %s because %s depends on it; new ones may only follow them"
                            .formatted(old.describe(), users.get(0).describe()));
        }
    }

    private static List<Map.Entry<String, DataType>> signature(ViewDefinition view) {
        return view.columns().stream()
                .map(column -> Map.entry(Catalog.fold(column.name()), column.type()))
                .toList();
    }
}
