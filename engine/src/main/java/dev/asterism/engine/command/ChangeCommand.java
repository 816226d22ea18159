package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import java.util.List;

/** {@code UPDATE}, {@code DELETE} and {@code MERGE}. */
record ChangeCommand(Statement.Change change) implements Command.Write {
    @Override
    public Shape describe(Execution execution) {
        return new Shape(List.of(), execution.plans().ofWrite(change).parameterTypes());
    }

    @Override
    public long run(Execution execution) {
        return execution.runs().write(execution.plans().ofWrite(change).write(), change.syntax());
    }
}
