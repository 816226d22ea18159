package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.file.PipeCopy;
import dev.asterism.engine.file.RejectsFile;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code COPY table FROM 'file'}. */
final class CopyFromCommand implements Command.Write {
    private static final String REJECTS = "REJECTS";

    private final Statement.CopyFrom copy;
    private final String file;
    private boolean pipeWasRead;

    CopyFromCommand(Statement.CopyFrom copy, String file) {
        this.file = file;
        this.copy = copy;
    }

    @Override
    public long run(Execution execution) {
        TableDefinition table = execution.names().table(copy.table());
        FileOptions options = FileOptions.of(copy.options());
        if (pipeWasRead) {
            throw new AsterismException(
                    SqlState.WRITE_CONFLICT,
                    "another transaction changed the table, and '%s' cannot be read again".formatted(file));
        }
        try (PipeCopy pipe = new PipeCopy(execution.tempSpace())) {
            List<InputFile> files = pipe.rereadable(execution.files().find(file, options), execution.cancel()::check);
            pipeWasRead = pipe.wasMade();
            FileInsert insert = new FileInsert(execution, files, options.without(REJECTS));
            String name = options.text(REJECTS).orElse(null);
            if (name == null) {
                return insert.into(table, copy.columns(), null);
            }
            if (name.equalsIgnoreCase("true") || name.equalsIgnoreCase("false")) {
                throw FileOptions.invalid("REJECTS takes the name of a file, as in REJECTS 'bad.csv'");
            }
            try (RejectsFile rejects =
                    execution.files().rejects(name, execution.session().files().destination(name), files)) {
                long count = insert.into(table, copy.columns(), rejects);
                long rejected = rejects.publish();
                execution
                        .files()
                        .note("%d bad %s went to %s".formatted(rejected, rejected == 1 ? "row" : "rows", name));
                return count;
            }
        }
    }
}
