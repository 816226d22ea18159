package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;

/** {@code EXPLAIN ANALYZE} of a write, which takes effect. */
record AnalyzeWriteCommand(ExplainCommand explain) implements Command.WriteAndAnswer {
    @Override
    public Shape describe(Execution execution) {
        return explain.describe(execution);
    }

    @Override
    public Written run(Execution execution, HeldRows rows) {
        Answer answer = explain.run(execution);
        rows.addAll(answer.rows());
        return new Written(-1, answer.columns());
    }
}
