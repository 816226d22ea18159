package dev.asterism.engine.command;

import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.definition.SequenceEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.Statement;

/** {@code ALTER SEQUENCE}, with options. */
record AlterSequenceCommand(Statement.AlterSequence alter) implements Command.Write {
    @Override
    public long run(Execution execution) {

        Names names = execution.names();
        if (!alter.ifExists()
                || new ObjectFinder(names).exists(Statement.ObjectKind.SEQUENCE, new ObjectName(alter.name()))) {
            new SequenceEditor(execution).alter(names.path().sequence(alter.name()), alter.options());
        }
        return 0;
    }
}
