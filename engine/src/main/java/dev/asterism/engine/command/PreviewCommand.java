package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.file.FileSet;
import dev.asterism.engine.file.RejectsFile;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.OutputColumn;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first rows of a client's file, with the columns that a new table would get from it. */
public record PreviewCommand(FileLoad load) implements Command.Read {
    /** The file is the client's own, so reading it takes no privilege. */
    public Dispatch dispatch() {
        return new Dispatch(StatementKind.SELECT, Requirement.NOTHING, this);
    }

    @Override
    public Answer run(Execution execution) {
        List<InputFile> files = List.of(load.file().get());
        FileSet table = execution.files().inferred(files, FileOptions.of(load.options()));
        HeldRows first = new HeldRows(execution
                .session()
                .services()
                .budgets()
                .forStatement(execution.session().settings()));
        try (RejectsFile rejects =
                        load.rejects() == null ? null : load.rejects().apply(execution.files(), files);
                BatchReader rows = execution.files().load(table, files, true, execution.evaluation(), rejects)) {
            first.addAll(new FirstBatch(rows));
        } catch (RuntimeException | Error failure) {
            first.close();
            throw failure;
        }
        return new Answer(
                table.columns().stream()
                        .map(column -> new OutputColumn(column.name(), column.type(), true, null))
                        .toList(),
                first);
    }

    /** Gives one batch, and reads the others only so that a bad row shows before the load. */
    private static final class FirstBatch implements BatchReader {
        private final BatchReader rows;
        private boolean given;

        FirstBatch(BatchReader rows) {
            this.rows = rows;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = rows.next();
            while (given && batch != null) {
                batch = rows.next();
            }
            given = true;
            return batch;
        }

        @Override
        public void close() {}
    }
}
