package dev.asterism.engine.command;

import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.file.FileSet;
import dev.asterism.engine.file.RejectsFile;
import dev.asterism.engine.file.StatementFiles;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Privilege;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Inserts the rows of files into a table, as {@code COPY FROM} and a client's load both do. */
final class FileInsert {
    private final Execution execution;
    private final StatementFiles statementFiles;
    private final List<InputFile> files;
    private final FileOptions options;

    FileInsert(Execution execution, List<InputFile> files, FileOptions options) {
        this.execution = execution;
        this.statementFiles = execution.files();
        this.files = files;
        this.options = options;
    }

    /** Columns that the list, or else the file, leaves out take their defaults. */
    long into(TableDefinition table, List<String> listed, @Nullable RejectsFile rejects) {
        List<ColumnDefinition> wanted = loaded(table, listed);
        LoadTarget target = new LoadTarget(
                wanted.stream()
                        .map(column -> new FileColumn(
                                column.name(), column.type(), column.nullable() || column.identity() != null))
                        .toList(),
                !listed.isEmpty());
        FileSet rows = statementFiles.into(target, files, options);
        List<String> supplied = rows.columns().stream().map(FileColumn::name).toList();
        List<ColumnDefinition> lacking = wanted.stream()
                .filter(column -> !supplied.contains(column.name()))
                .toList();
        for (ColumnDefinition column : lacking) {
            boolean padded = column.nullable() && options.flag("NULL_PADDING").orElse(false);
            if (!padded && UserTypes.defaultSql(column, execution.catalog()) == null && column.identity() == null) {
                throw new AsterismException(
                                column.nullable() ? SqlState.BAD_FILE_FORMAT : SqlState.NOT_NULL_VIOLATION,
                                "%s lacks the column %s, which %s"
                                        .formatted(
                                                files.get(0).name(),
                                                column.name(),
                                                column.nullable()
                                                        ? "has no default; to fill it with NULLs, leave it out with a column list, or use NULL_PADDING"
                                                        : "is NOT NULL and has no default"))
                        .aboutTable(table.schema(), table.name())
                        .aboutColumn(column.name());
            }
        }
        execution
                .guard()
                .require(
                        table,
                        Privilege.INSERT,
                        Names.columns(table, supplied).stream()
                                .map(ColumnDefinition::id)
                                .toList());
        long count = insert(table, rows, false, rejects);
        if (!lacking.isEmpty()) {
            statementFiles.note("columns that the file lacks took their defaults: "
                    + lacking.stream().map(ColumnDefinition::name).collect(Collectors.joining(", ")));
        }
        return count;
    }

    /** The listed columns, or else all that are not generated. */
    static List<ColumnDefinition> loaded(TableDefinition table, List<String> listed) {
        List<ColumnDefinition> wanted = listed.isEmpty()
                ? table.columns().stream()
                        .filter(column -> column.generatedSql() == null)
                        .toList()
                : Names.columns(table, listed);
        wanted.stream()
                .filter(column -> column.generatedSql() != null)
                .findFirst()
                .ifPresent(column -> {
                    throw new AsterismException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            "column \"%s\" is generated, and cannot be loaded".formatted(column.name()));
                });
        return wanted;
    }

    long intoNewTable(QualifiedName name, @Nullable RejectsFile rejects) {
        execution.names().unused(name, false);
        FileSet rows = statementFiles.inferred(files, options);
        TableDefinition table = TableBuilder.create(
                execution,
                name,
                false,
                rows.columns().stream()
                        .<TableElement>map(column -> new TableElement.Column(column.name(), column.type()))
                        .toList());
        long count = insert(table, rows, true, rejects);
        statementFiles.note(rows.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", ", "columns: ", "")));
        return count;
    }

    private long insert(TableDefinition table, FileSet rows, boolean surveyed, @Nullable RejectsFile rejects) {
        List<ColumnDefinition> loaded = Names.columns(
                table, rows.columns().stream().map(FileColumn::name).toList());
        PhysicalPlan scan = new ExternalScanExec(
                files.get(0).name(), loaded.stream().map(ColumnDefinition::type).toList());
        List<Expression> row = table.columns().stream()
                .map(column -> loaded.contains(column)
                        ? new Expression.Column(loaded.indexOf(column), column.type())
                        : execution.tableTexts().defaultValue(column))
                .toList();
        try {
            return execution
                    .runs()
                    .write(
                            execution
                                    .writePlanner()
                                    .insert(table, new ProjectExec(scan, row))
                                    .withPolicies(
                                            execution.planner().insertPolicies(table, execution.planningContext())),
                            () -> statementFiles.load(rows, files, surveyed, execution.evaluation(), rejects));
        } catch (AsterismException failure) {
            if (!failure.values().isEmpty() && failure.table().equals(table.name())) {
                String name = files.size() == 1 ? files.get(0).name() : "the " + files.size() + " files";
                throw statementFiles.locate(failure, rows, name, rejects != null, execution.evaluation());
            }
            // A file's reader knows the column of a bad value, but not the table.
            boolean lacksTable = !failure.column().isEmpty() && failure.table().isEmpty();
            throw lacksTable ? failure.aboutTable(table.schema(), table.name()) : failure;
        }
    }
}
