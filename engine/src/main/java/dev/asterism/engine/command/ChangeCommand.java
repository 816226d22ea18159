package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import java.util.List;

/** {@code UPDATE}, {@code DELETE} and {@code MERGE}. */
record ChangeCommand(Statement.Change change) implements Command.Write {
    @Override
    public Shape describe(Execution execution) {
        return new Shape(List.of(), execution.planWrite(change).parameterTypes());
    }

    @Override
    public long run(Execution execution) {
        return execution.write(execution.planWrite(change).write(), change.syntax());
    }
}
