package dev.asterism.engine.command;

import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.RelationName;
import java.util.List;

/** {@code DROP TABLE}, {@code DROP VIEW} and {@code DROP STAR SCHEMA}. */
record DropRelationCommand(Statement.Drop drop) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        List<RelationName> relations = drop.names().stream()
                .filter(name -> !drop.ifExists() || names.exists(name))
                .map(name -> drop.kind() == Statement.ObjectKind.TABLE
                        ? Dependencies.nameOf(names.table(name))
                        : Dependencies.nameOf(
                                drop.kind() == Statement.ObjectKind.STAR ? names.star(name) : names.view(name)))
                .toList();
        if (!relations.isEmpty()) {
            execution.changeCatalog(catalog -> Dependencies.drop(catalog, relations, drop.cascade()));
        }
        return 0;
    }
}
