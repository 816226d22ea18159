package dev.asterism.engine.file;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.pipeline.OrderedStream;
import dev.asterism.executor.pipeline.Progress;
import dev.asterism.executor.plan.FileRead;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.planner.schema.FileRelation;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The data files of one statement: finds them as the session may, reads and writes them, and keeps what they had to tell. */
public final class StatementFiles implements FileRelations {
    private static final String OVERWRITE = "OVERWRITE";

    private final FileAccess access;
    private final InferredTables inferred;
    private final WorkContext context;
    private final Map<String, FileSet> described = new ConcurrentHashMap<>();
    private final Set<String> notices = Collections.synchronizedSet(new LinkedHashSet<>());
    private final Progress progress;
    private final Map<String, Long> bytesOfSource = new ConcurrentHashMap<>();

    public StatementFiles(FileAccess access, InferredTables inferred, WorkContext context, Progress progress) {
        this.access = access;
        this.inferred = inferred;
        this.context = context;
        this.progress = progress;
    }

    /** The files that a name, a folder or a pattern means. */
    public List<InputFile> find(String pattern, FileOptions options) {
        return access.find(pattern, FileFormat.given(options).orElse(null), context.cancelCheck());
    }

    @Override
    public FileRelation describe(String function, String pattern, Map<String, String> given) {
        FileOptions options = FileOptions.of(given);
        String source = "%s('%s'%s)"
                .formatted(
                        function,
                        pattern.replace("'", "''"),
                        options.values().entrySet().stream()
                                .map(option -> ", %s = '%s'"
                                        .formatted(
                                                option.getKey().toLowerCase(Locale.ROOT),
                                                option.getValue().replace("'", "''")))
                                .collect(Collectors.joining()));
        FileSet table = described.get(source);
        if (table == null) {
            FileFormat format = FileFormat.ofFunction(function, options);
            List<InputFile> files = access.find(pattern, format, context.cancelCheck());
            long bytes = regularSize(files);
            table = inferred.get(format, files, options, () -> new FileSets(format, files, options).inferred(context));
            described.put(source, table);
            notices.addAll(table.guesses());
            bytesOfSource.put(source, bytes);
        }
        List<FileColumn> columns = table.columns();
        return new FileRelation(
                source,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new ColumnDefinition(
                                i, columns.get(i).name(), columns.get(i).type(), true, null, null))
                        .toList(),
                table.estimatedRows());
    }

    @Override
    public boolean anyDescribed() {
        return !described.isEmpty();
    }

    /** Opens what {@link #describe} found. The statement's progress is then that of this file. */
    public BatchReader open(String source, FileRead read, EvaluationContext evaluation) {
        long bytes = bytesOfSource.getOrDefault(source, 0L);
        progress.expect(() -> bytes);
        return noting(Objects.requireNonNull(described.get(source))
                .read(read.columns(), read.filter(), evaluation, context.reporting(progress::advance), null));
    }

    /** The files as rows for a table. */
    public FileSet into(LoadTarget target, List<InputFile> files, FileOptions options) {
        requireRegular(files);
        return new FileSets(FileFormat.toRead(files.get(0), options, context), files, options).into(target, context);
    }

    /** The files with the columns that they suggest. Finding them is the first half of the statement's progress. */
    public FileSet inferred(List<InputFile> files, FileOptions options) {
        long bytes = regularSize(files);
        progress.expect(() -> 2 * bytes);
        return new FileSets(FileFormat.toRead(files.get(0), options, context), files, options)
                .inferred(context.reporting(progress::advance))
                .forNewTable();
    }

    /** Reads every column, after {@link #inferred} has read the files or not. */
    public BatchReader load(
            FileSet table,
            List<InputFile> files,
            boolean secondPass,
            EvaluationContext evaluation,
            @Nullable RejectsFile rejects) {
        long bytes = size(files);
        progress.expect(() -> secondPass ? 2 * bytes : bytes);
        progress.advance(secondPass ? bytes : 0);
        notices.addAll(table.guesses());
        List<Integer> all = IntStream.range(0, table.columns().size()).boxed().toList();
        // The stream to the table's writer would copy larger batches in order to cut them.
        WorkContext loading = context.reporting(progress::advance).withBatchesOfAtMost(OrderedStream.MAX_BATCH_ROWS);
        return noting(table.read(all, null, evaluation, loading, rejects));
    }

    /** Says where in the files the row is that broke a constraint, for which they are read again. */
    public AsterismException locate(
            AsterismException violation, FileSet table, String name, boolean setsAside, EvaluationContext evaluation) {
        List<Integer> all = IntStream.range(0, table.columns().size()).boxed().toList();
        return new FaultyRow(violation, table.columns())
                .locate(
                        name,
                        () -> table.read(all, null, evaluation, context.unreported(), setsAside ? row -> {} : null));
    }

    private BatchReader noting(FileTable.Reader reader) {
        return new BatchReader() {
            @Override
            public synchronized @Nullable Batch next() {
                Batch batch = reader.next();
                if (batch == null) {
                    notices.addAll(reader.notices());
                }
                return batch;
            }

            @Override
            public synchronized void close() {
                reader.close();
            }
        };
    }

    /** Starts a file for the bad rows of some files. The path is trusted. */
    public RejectsFile rejects(String name, Path path, List<InputFile> loaded) {
        try {
            for (InputFile file : loaded) {
                if (Files.exists(path)
                        && file.path().isPresent()
                        && Files.isSameFile(path, file.path().get())) {
                    throw FileOptions.invalid("REJECTS names '%s', which is being loaded".formatted(name));
                }
            }
        } catch (IOException failure) {
            throw InputFile.unreadable(name, failure);
        }
        return new RejectsFile(new AtomicFile(name, path), false, context);
    }

    /** Starts a temporary file for bad rows. */
    public RejectsFile rejects(Spool spool, boolean forSpreadsheet) {
        return new RejectsFile(spool.asOutput(), forSpreadsheet, context);
    }

    /** Writes rows to a file, whole or not at all, and returns how many. The rows are opened last, and closed. */
    public long export(String name, FileOptions options, List<FileColumn> columns, Supplier<BatchReader> rows) {
        FileFormat format = FileFormat.toWrite(name, options);
        AtomicFile file = new AtomicFile(name, access.destination(name));
        try (file) {
            long count = write(rows, format.writer(file.stream(), name, columns, options, context));
            file.publish();
            return count;
        } catch (IOException failure) {
            throw file.unwritable(failure);
        }
    }

    /** The same into a client's stream, which stays open. The name is that of the client's file. */
    public long send(
            OutputStream client,
            String name,
            FileOptions options,
            List<FileColumn> columns,
            Supplier<BatchReader> rows) {
        OutputStream keptOpen = new FilterOutputStream(client) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                flush();
            }
        };
        try {
            return write(rows, FileFormat.toWrite(name, options).writer(keptOpen, name, columns, options, context));
        } catch (IOException failure) {
            throw AtomicFile.unwritable(name, failure);
        }
    }

    /** The same for a folder of partitions. The rows must come grouped by the key columns. */
    public long exportPartitions(
            String name, FileOptions given, List<FileColumn> columns, List<Integer> keys, Supplier<BatchReader> rows) {
        FileFormat format = FileFormat.toWrite(name, given);
        try (AtomicFolder folder = new AtomicFolder(
                        name,
                        access.folderDestination(name),
                        given.flag(OVERWRITE).orElse(false));
                PartitionedWriter writer =
                        new PartitionedWriter(folder, format, given.without(OVERWRITE), columns, keys, context)) {
            long count = write(rows, writer);
            folder.publish();
            return count;
        } catch (IOException failure) {
            throw AtomicFile.unwritable(name, failure);
        }
    }

    private long write(Supplier<BatchReader> rows, BatchWriter writer) throws IOException {
        long count = 0;
        try (BatchReader reader = rows.get()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                context.cancelCheck().run();
                writer.write(batch);
                count += batch.rowCount();
            }
        }
        notices.addAll(writer.finish());
        context.cancelCheck().run();
        return count;
    }

    public void note(String notice) {
        notices.add(notice);
    }

    /** What was detected and assumed, in lines for a person. They quote files, so control characters are taken out. */
    public List<String> notices() {
        return List.copyOf(notices).stream()
                .map(line -> line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "))
                .toList();
    }

    private static void requireRegular(List<InputFile> files) {
        files.forEach(file -> file.path().ifPresent(path -> regularSize(file.name(), path)));
    }

    /** The bytes of some files. Fails if one is not a regular file. */
    private static long regularSize(List<InputFile> files) {
        long bytes = 0;
        for (InputFile file : files) {
            bytes += file.path().map(path -> regularSize(file.name(), path)).orElseGet(file::size);
        }
        return bytes;
    }

    private static long regularSize(String name, Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new AsterismException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "'%s' is not a regular file; only COPY FROM reads a pipe".formatted(name));
            }
            return attributes.size();
        } catch (IOException failure) {
            throw InputFile.unreadable(name, failure);
        }
    }

    private static long size(List<InputFile> files) {
        return files.stream().mapToLong(InputFile::size).sum();
    }
}
