package dev.asterism.engine.command;

import dev.asterism.engine.definition.SequenceEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.RelationName;

/** {@code CREATE SEQUENCE}. */
record CreateSequenceCommand(Statement.CreateSequence create) implements Command.Write {
    @Override
    public long run(Execution execution) {

        RelationName name = execution.placeFor(create.name(), create.temporary());
        if (!create.ifNotExists() || !execution.catalog().hasRelation(name.schema(), name.name())) {
            new SequenceEditor(execution).create(name, create.options());
        }
        return 0;
    }
}
