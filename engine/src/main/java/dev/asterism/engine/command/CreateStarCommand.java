package dev.asterism.engine.command;

import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.ViewIds;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.permission.Upkeep;
import dev.asterism.engine.star.FlatStar;
import dev.asterism.engine.star.StarResolver;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.ViewDefinition;

/** {@code CREATE [OR REPLACE] STAR SCHEMA}. */
record CreateStarCommand(Statement.CreateStar create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        boolean exists = names.isTaken(create.name(), false);
        if (exists && create.ifNotExists()) {
            return 0;
        }
        ViewDefinition old = exists && create.orReplace() ? names.star(create.name()) : null;
        RelationName name = old == null ? names.unused(create.name(), false) : Dependencies.nameOf(old);
        ViewDefinition view = FlatStar.view(name, StarResolver.resolve(create, names), execution)
                .withComment(old == null ? null : old.comment());
        if (old != null) {
            CreateViewCommand.checkReplacement(names.catalog(), old, view);
        }
        ViewDefinition stored = ViewIds.assign(view, old, execution.store());
        execution.changeCatalog(catalog -> CreateViewCommand.replacing(catalog, old, stored));
        Upkeep.written(execution, stored, false);
        return 0;
    }
}
