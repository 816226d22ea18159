package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.WritePlan;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.vector.Batch;
import java.util.List;

/** An {@code INSERT}, {@code UPDATE}, {@code DELETE} or {@code MERGE} with {@code RETURNING}. */
record ReturningCommand(Statement statement) implements Command.WriteAndAnswer {
    @Override
    public Shape describe(Execution execution) {
        WritePlan plan = execution.planWrite(statement);
        return new Shape(plan.columns(), plan.parameterTypes());
    }

    @Override
    public Written run(Execution execution) {
        WritePlan plan = execution.planWrite(statement);
        List<Batch> rows = Commands.drain(execution.open(plan.write(), Commands.syntaxOf(statement)));
        return new Written(rows.stream().mapToLong(Batch::rowCount).sum(), plan.columns(), rows);
    }
}
