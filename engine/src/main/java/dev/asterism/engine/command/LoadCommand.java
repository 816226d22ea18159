package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.file.PipeCopy;
import dev.asterism.engine.file.RejectsFile;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.planner.statement.QualifiedName;
import java.util.List;

/** Loads a file that a client hands over, and makes the table if it is missing. */
public record LoadCommand(FileLoad load) {
    public LoadReport run(Execution execution) {
        QualifiedName name = load.tableName();
        boolean create = !execution.names().exists(name);
        List<InputFile> files = List.of(load.file().get());
        try (PipeCopy pipe = new PipeCopy(execution.tempSpace());
                RejectsFile rejects =
                        load.rejects() == null ? null : load.rejects().apply(execution.files(), files)) {
            FileInsert insert = new FileInsert(
                    execution, pipe.rereadable(files, execution.cancel()::check), FileOptions.of(load.options()));
            long rows = create
                    ? insert.intoNewTable(name, rejects)
                    : insert.into(execution.names().table(name), List.of(), rejects);
            return new LoadReport(rows, rejects == null ? 0 : rejects.publish(), create, execution.notices());
        }
    }
}
