package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code COPY (query) TO}, into a file, or into the client's stream if there is one. */
record CopyToCommand(Statement.CopyTo copy, @Nullable OutputStream client) implements Command.Export {
    private static final String PARTITION_BY = "PARTITION_BY";

    @Override
    public Shape describe(Execution execution) {
        return new Shape(List.of(), execution.plans().ofQuery(copy.query()).parameterTypes());
    }

    @Override
    public long run(Execution execution) {
        Statement.Query source = withoutGenerated(execution);
        PlannedQuery query = execution.plans().ofQuery(source);
        FileOptions options = withoutUsual(FileOptions.of(copy.options()));
        List<FileColumn> columns = query.columns().stream()
                .map(column -> new FileColumn(column.label(), column.type(), true))
                .toList();
        Supplier<BatchReader> rows = () -> execution.runs().open(query.plan(), source.syntax());
        String file = Objects.requireNonNullElse(copy.file(), "STDOUT");
        if (client != null) {
            return execution.files().send(client, file, options, columns, rows);
        }
        String partitionBy = options.text(PARTITION_BY).orElse(null);
        if (partitionBy == null) {
            return execution.files().export(file, options, columns, rows);
        }
        List<Integer> keys = keys(partitionBy, columns);
        return execution
                .files()
                .exportPartitions(
                        file,
                        options.without(PARTITION_BY),
                        columns,
                        keys,
                        () -> grouped(execution, rows, columns, keys));
    }

    /** PostgreSQL's scripts often name the encoding and the escape that every file here is written with. */
    private static FileOptions withoutUsual(FileOptions given) {
        FileOptions options =
                given.text("ENCODING").orElse("").matches("(?i)utf-?8") ? given.without("ENCODING") : given;
        return given.text("ESCAPE").equals(given.text("QUOTE").or(() -> Optional.of("\"")))
                ? options.without("ESCAPE")
                : options;
    }

    private static List<Integer> keys(String listed, List<FileColumn> columns) {
        List<String> names =
                columns.stream().map(column -> Catalog.fold(column.name())).toList();
        List<Integer> keys = new ArrayList<>();
        for (String name : listed.split(",", -1)) {
            String folded = Catalog.fold(name.strip());
            int key = names.indexOf(folded);
            if (key < 0) {
                throw new AsterismException(
                        SqlState.UNDEFINED_COLUMN,
                        "PARTITION_BY names %s, which is no column".formatted(ValueParser.quote(name)));
            }
            if (keys.contains(key) || names.lastIndexOf(folded) != key) {
                throw new AsterismException(
                        SqlState.DUPLICATE_COLUMN,
                        "PARTITION_BY or the query has %s twice".formatted(ValueParser.quote(name)));
            }
            keys.add(key);
        }
        if (keys.size() == columns.size()) {
            throw FileOptions.invalid("PARTITION_BY must leave a column for the files");
        }
        return keys;
    }

    /** The rows sorted by the keys. Each gets its number as a last column, so that a partition keeps their order. */
    private static BatchReader grouped(
            Execution execution, Supplier<BatchReader> rows, List<FileColumn> columns, List<Integer> keys) {
        List<DataType> types = Stream.concat(columns.stream().map(FileColumn::type), Stream.of(DataType.BIGINT))
                .toList();
        List<SortKey> order = Stream.concat(keys.stream(), Stream.of(columns.size()))
                .map(channel -> new SortKey(channel, false, false))
                .toList();
        return execution
                .runs()
                .open(new SortExec(new ExternalScanExec("rows", types), order), () -> numbered(rows.get()));
    }

    private static BatchReader numbered(BatchReader rows) {
        return new BatchReader() {
            private long before;

            @Override
            public @Nullable Batch next() {
                Batch batch = rows.next();
                if (batch == null) {
                    return null;
                }
                long[] numbers =
                        LongStream.range(before, before + batch.rowCount()).toArray();
                before += numbers.length;
                return batch.beside(Batch.of(numbers.length, LongVector.of(numbers)));
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    /** A whole table's generated columns are left out, since loading the file computes them again. */
    Statement.Query withoutGenerated(Execution execution) {
        return Optional.ofNullable(copy.whole())
                .flatMap(name -> execution.names().findTable(name))
                .filter(table -> table.columns().stream().anyMatch(column -> column.generatedSql() != null))
                .map(table -> (Statement.Query) execution
                        .planner()
                        .parse("SELECT %s FROM %s"
                                .formatted(
                                        Spelling.list(table.columns().stream()
                                                .filter(column -> column.generatedSql() == null)
                                                .map(ColumnDefinition::name)
                                                .toList()),
                                        Spelling.of(table))))
                .orElse(copy.query());
    }
}
