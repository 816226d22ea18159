package dev.asterism.engine.command;

import dev.asterism.engine.attach.Passwords;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.TemporarySchemas;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.store.CopyReport;
import dev.asterism.storage.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code BACKUP TO}: copies what is committed, without temporary tables and passwords, and answers with its size. */
record BackupCommand(Statement.Backup backup) implements Command.Read {
    private static final List<OutputColumn> COLUMNS = Stream.of("tables", "rows", "files", "bytes")
            .map(label -> new OutputColumn(label, DataType.BIGINT, false, null))
            .toList();

    @Override
    public Shape describe(Execution execution) {
        return new Shape(COLUMNS, List.of());
    }

    @Override
    public Answer run(Execution execution) {
        CancelFlag cancel = execution.cancel();
        Path folder = execution.session().files().destination(backup.folder());
        CopyReport copy = execution
                .store()
                .backUp(folder, catalog -> Passwords.withoutAny(TemporarySchemas.withoutAny(catalog)), (done, all) -> {
                    cancel.check();
                    cancel.progress().expect(() -> all);
                    cancel.progress().advance(done);
                });
        List<@Nullable Object> row =
                BoxedRows.row((long) copy.tables(), copy.rows(), (long) copy.files(), copy.bytes());
        return new Answer(
                COLUMNS, new BoxedRows(COLUMNS.stream().map(OutputColumn::type).toList(), List.of(row), 1));
    }
}
