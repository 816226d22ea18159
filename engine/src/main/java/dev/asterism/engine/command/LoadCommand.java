package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.planner.statement.Statement;
import java.util.List;

/** Loads a file that a client hands over. */
public record LoadCommand(FileLoad load) {
    public LoadReport run(Execution execution) {
        Statement.CopyFrom copy = new Statement.CopyFrom(load.tableName(), List.of(), load.fileName(), load.options());
        long rows = CopyFromCommand.load(execution, copy, () -> FileAccess.ANYWHERE.open(load.fileName(), load.file()));
        return new LoadReport(rows, 0, false, List.of());
    }
}
