package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.formats.csv.CsvOptions;
import dev.asterism.formats.csv.CsvReader;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.ReadRequest;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** {@code COPY table FROM 'file'}. */
final class CopyFromCommand implements Command.Write {
    private final Statement.CopyFrom copy;
    private boolean opened;

    CopyFromCommand(Statement.CopyFrom copy) {
        this.copy = copy;
    }

    @Override
    public long run(Execution execution) {
        return load(execution, copy, () -> open(execution.session().files()));
    }

    static long load(Execution execution, Statement.CopyFrom copy, Supplier<InputStream> input) {
        TableDefinition table = execution.names().table(copy.table());
        List<ColumnDefinition> loaded =
                copy.columns().isEmpty() ? table.columns() : Names.columns(table, copy.columns());
        CsvOptions options = csvOptions(copy);
        ReadRequest request = new ReadRequest(
                copy.file(),
                loaded.stream()
                        .map(column -> new FileColumn(
                                column.name(), column.type(), column.nullable() || column.identity() != null))
                        .toList(),
                !copy.columns().isEmpty(),
                execution.settings().get(Setting.TIME_ZONE),
                execution.settings().get(Setting.BATCH_ROWS),
                execution.session().services().workers(),
                execution.settings().get(Setting.THREADS));
        PhysicalPlan file = new ExternalScanExec(
                copy.file(), loaded.stream().map(ColumnDefinition::type).toList());
        List<Expression> row = table.columns().stream()
                .map(column -> loaded.contains(column)
                        ? new Expression.Column(loaded.indexOf(column), column.type())
                        : execution.planner().defaultValue(column))
                .toList();
        return execution.write(
                execution.writePlanner().insert(table, new ProjectExec(file, row)),
                () -> CsvReader.open(input.get(), options, request));
    }

    private static CsvOptions csvOptions(Statement.CopyFrom copy) {
        Map<String, String> options = new LinkedHashMap<>();
        copy.options().forEach((name, value) -> options.put(name.toUpperCase(Locale.ROOT), value));
        String format = options.getOrDefault("FORMAT", "csv");
        if (!format.equalsIgnoreCase("csv")) {
            throw AsterismException.unsupported("COPY with FORMAT " + format);
        }
        return CsvOptions.of(options);
    }

    private InputStream open(FileAccess files) {
        Path path = files.locate(copy.file());
        if (opened && !Files.isRegularFile(path)) {
            throw new AsterismException(
                    SqlState.WRITE_CONFLICT,
                    "another transaction changed the table, and '%s' cannot be read again".formatted(copy.file()));
        }
        opened = true;
        return files.open(copy.file(), path);
    }
}
