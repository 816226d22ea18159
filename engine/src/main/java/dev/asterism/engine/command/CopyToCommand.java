package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.statement.Statement;
import java.util.List;

/** {@code COPY (query) TO 'file'}. */
record CopyToCommand(Statement.CopyTo copy) implements Command.Export {
    @Override
    public Shape describe(Execution execution) {
        return new Shape(List.of(), execution.plan(copy.query()).parameterTypes());
    }

    @Override
    public long run(Execution execution) {
        PlannedQuery query = execution.plan(copy.query());
        return execution
                .files()
                .export(
                        copy.file(),
                        FileOptions.of(copy.options()),
                        query.columns().stream()
                                .map(column -> new FileColumn(column.label(), column.type(), true))
                                .toList(),
                        () -> execution.open(query.plan(), copy.query().syntax()));
    }
}
