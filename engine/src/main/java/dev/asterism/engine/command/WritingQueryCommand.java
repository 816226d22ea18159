package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;

/** A query with {@code FOR UPDATE}, or with a change inside {@code WITH}. It needs a transaction, as a write does. */
record WritingQueryCommand(QueryCommand query) implements Command.WriteAndAnswer {
    @Override
    public Shape describe(Execution execution) {
        return query.describe(execution);
    }

    @Override
    public Written run(Execution execution, HeldRows rows) {
        Answer answer = query.run(execution);
        rows.addAll(answer.rows());
        return new Written(-1, answer.columns());
    }
}
