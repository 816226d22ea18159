package dev.asterism.formats.parquet;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parquet files as one table. Each file has its own order of columns, but the same types. */
public final class ParquetTable implements FileTable {
    /** A file, with its columns in the order of the table's. */
    private record Part(ParquetFile file, List<ParquetColumn> columns) {}

    private final List<Part> parts = new ArrayList<>();
    private final Set<String> notices = new LinkedHashSet<>(List.of("Parquet"));
    private List<FileColumn> columns = List.of();

    private ParquetTable() {}

    /** The files with their own names and types. */
    public static ParquetTable of(List<InputFile> files, FileOptions options, WorkContext context) {
        return open(null, files, options, context);
    }

    /** The files as rows for a table. The columns are those of the target that the files have, in the files' types. */
    public static ParquetTable into(
            LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        return open(target, files, options, context);
    }

    private static ParquetTable open(
            @Nullable LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        options.allowOnly("reading Parquet", "FORMAT", "BINARY_AS_STRING");
        boolean binaryIsText = options.flag("BINARY_AS_STRING").orElse(false);
        ParquetTable table = new ParquetTable();
        for (InputFile input : files) {
            context.cancelCheck().run();
            table.add(ParquetFile.open(input), target, binaryIsText);
        }
        return table;
    }

    private void add(ParquetFile file, @Nullable LoadTarget target, boolean binaryIsText) {
        List<String> fields = file.schema().names();
        List<String> names = target != null
                ? target.names()
                : parts.isEmpty()
                        ? fields
                        : columns.stream().map(FileColumn::name).toList();
        ColumnMatch match = new ColumnMatch(fields, names);
        if (target == null && (fields.size() != names.size() || !match.namesEveryColumn())) {
            throw otherColumns(file);
        }
        List<Integer> columnOfField = columnOfField(match, target == null || target.listed(), file);
        match.describe(columnOfField).ifPresent(notices::add);
        Map<Integer, ParquetColumn> found = new TreeMap<>();
        for (int field = 0; field < fields.size(); field++) {
            int place = columnOfField.get(field);
            if (place != ColumnMatch.NO_COLUMN) {
                ParquetColumn column = file.schema().column(field, file.file());
                boolean text = binaryIsText
                        || (target != null
                                && target.columns().get(place).type().kind().isText());
                found.put(place, text ? column.asText() : column);
                if (column.form() == ParquetColumn.Form.NANOSECONDS) {
                    notices.add("the nanoseconds of " + column.name() + " were cut to microseconds");
                }
            }
        }
        List<FileColumn> own = found.entrySet().stream()
                .map(each ->
                        new FileColumn(names.get(each.getKey()), each.getValue().type(), true))
                .toList();
        if (!parts.isEmpty() && !own.equals(columns)) {
            throw otherColumns(file);
        }
        columns = own;
        parts.add(new Part(file, List.copyOf(found.values())));
    }

    private static List<Integer> columnOfField(ColumnMatch match, boolean listed, ParquetFile file) {
        try {
            return Arrays.stream(match.columnOfField(listed)).boxed().toList();
        } catch (AsterismException mismatch) {
            throw new AsterismException(
                    mismatch.state(), file.file().name() + " does not fit the table: " + mismatch.getMessage());
        }
    }

    private AsterismException otherColumns(ParquetFile file) {
        return new AsterismException(
                SqlState.BAD_FILE_FORMAT,
                "%s has other columns or types than %s; read them separately"
                        .formatted(
                                file.file().name(), parts.get(0).file().file().name()));
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public long estimatedRows() {
        return parts.stream().mapToLong(part -> part.file().rows()).sum();
    }

    @Override
    public FileTable.Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        if (rejects != null) {
            throw AsterismException.unsupported("REJECTS for Parquet, whose rows have no text,");
        }
        List<Supplier<RowGroupCursor>> groups = new ArrayList<>();
        for (Part part : parts) {
            List<ParquetColumn> read = wanted.stream().map(part.columns()::get).toList();
            for (Footer.Group group : part.file().groups()) {
                groups.add(() -> new RowGroupCursor(part.file(), group, read, context));
            }
        }
        return new ParquetReader(groups, context, List.copyOf(notices));
    }
}
