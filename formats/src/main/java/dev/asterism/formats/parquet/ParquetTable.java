package dev.asterism.formats.parquet;

import dev.asterism.formats.file.ColumnBounds;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.TableRead;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Parquet file. */
public final class ParquetTable implements FileTable {
    private static final Pattern PANDAS_INDEX = Pattern.compile("__index_level_\\d+__");

    private final ParquetFile file;
    private final List<ParquetField> fields;
    private final List<String> names;
    private final List<String> writtenNames;
    private final List<String> notices;

    private ParquetTable(
            ParquetFile file,
            List<ParquetField> fields,
            List<String> names,
            List<String> writtenNames,
            List<String> notices) {
        this.file = file;
        this.fields = fields;
        this.names = names;
        this.writtenNames = writtenNames;
        this.notices = notices;
    }

    /** The file with its own names and types. */
    public static ParquetTable of(InputFile input, FileOptions options, WorkContext context) {
        boolean binaryIsText = binaryIsText(options);
        ParquetFile file = ParquetFile.open(input, context.timeZone());
        List<String> written = file.schema().names();
        return new ParquetTable(
                file,
                IntStream.range(0, written.size())
                        .mapToObj(field -> file.schema().field(field, binaryIsText))
                        .toList(),
                ColumnMatch.distinctNames(written),
                written,
                List.of());
    }

    /** The file as rows for a table. The columns are those of the target that the file has, in the file's types. */
    public static ParquetTable into(LoadTarget target, InputFile input, FileOptions options, WorkContext context) {
        boolean binaryIsText = binaryIsText(options);
        ParquetFile file = ParquetFile.open(input, context.timeZone());
        ColumnMatch match = new ColumnMatch(distinctNames(file.schema().names(), target.names()), target.names());
        List<Integer> columnOfField;
        try {
            columnOfField =
                    Arrays.stream(match.columnOfField(target.listed())).boxed().toList();
        } catch (AsterismException mismatch) {
            throw mismatch.saying(input.name() + " does not fit the table: " + mismatch.getMessage());
        }
        Map<Integer, ParquetField> found = new TreeMap<>();
        for (int field = 0; field < columnOfField.size(); field++) {
            int place = columnOfField.get(field);
            if (place != ColumnMatch.NO_COLUMN) {
                DataType type = target.columns().get(place).type();
                ParquetField own = file.schema()
                        .field(
                                field,
                                binaryIsText || ArrayType.elementOf(type).kind().isText());
                found.put(place, type.kind().isJson() && own instanceof NestedField nested ? nested.asJson() : own);
            }
        }
        List<String> names = found.keySet().stream().map(target.names()::get).toList();
        return new ParquetTable(
                file,
                List.copyOf(found.values()),
                names,
                names,
                match.describe(columnOfField).stream().toList());
    }

    private static boolean binaryIsText(FileOptions options) {
        options.allowOnly("reading Parquet", "FORMAT", "BINARY_AS_STRING");
        return options.flag("BINARY_AS_STRING").orElse(false);
    }

    /** Of names that differ only in case, the one that is spelled as a column's keeps its name, wherever it stands. */
    private static List<String> distinctNames(List<String> written, List<String> columns) {
        Set<String> exact = new HashSet<>(columns);
        Set<String> claimed =
                written.stream().filter(exact::contains).map(Catalog::fold).collect(Collectors.toSet());
        List<Integer> order = IntStream.range(0, written.size())
                .boxed()
                .sorted(Comparator.comparing(field ->
                        !exact.contains(written.get(field)) && claimed.contains(Catalog.fold(written.get(field)))))
                .toList();
        List<String> distinct =
                ColumnMatch.distinctNames(order.stream().map(written::get).toList());
        List<String> names = new ArrayList<>(written);
        for (int i = 0; i < order.size(); i++) {
            // The index that pandas adds is no misspelled column, so it counts as unnamed.
            boolean index = PANDAS_INDEX.matcher(distinct.get(i)).matches() && !exact.contains(distinct.get(i));
            names.set(order.get(i), index ? "" : distinct.get(i));
        }
        return names;
    }

    @Override
    public List<FileColumn> columns() {
        return IntStream.range(0, fields.size())
                .mapToObj(column ->
                        new FileColumn(names.get(column), fields.get(column).type(), true))
                .toList();
    }

    @Override
    public List<String> writtenNames() {
        return writtenNames;
    }

    @Override
    public long estimatedRows() {
        return file.rows();
    }

    @Override
    public FileTable.Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        return read(
                List.of(new TableRead(this, wanted, null, UnaryOperator.identity()))
                        .iterator(),
                context,
                rejects);
    }

    /** Reads tables of this class in turn. The next file is begun while the last row groups of one are decoded. */
    public static FileTable.Reader read(
            Iterator<TableRead> reads, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        if (rejects != null) {
            throw AsterismException.unsupported("REJECTS for Parquet, whose rows have no text,");
        }
        return new ParquetReader(reads, context);
    }

    List<String> notices(List<Integer> wanted) {
        Stream<String> cut = wanted.stream()
                .flatMap(column -> fields.get(column).leaves().stream())
                .filter(leaf -> leaf.form() == ParquetColumn.Form.NANOSECONDS)
                .map(leaf -> "the nanoseconds of " + leaf.name() + " were cut to microseconds");
        return Stream.concat(notices.stream(), cut).toList();
    }

    /** The row groups that may have rows for a scan. */
    List<Supplier<RowGroupCursor>> groups(TableRead read, WorkContext context) {
        List<ParquetField> wanted = read.wanted().stream().map(fields::get).toList();
        for (ParquetField field : wanted) {
            if (field instanceof ParquetField.Unreadable unreadable) {
                throw new AsterismException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "column %s of %s has a type that is not supported: %s"
                                .formatted(
                                        ValueParser.quote(field.name()),
                                        file.file().name(),
                                        unreadable.kind()));
            }
        }
        Predicate<IntFunction<ColumnBounds>> mayPass = read.mayPass();
        return (mayPass == null ? file.groups() : GroupBounds.passing(file, wanted, mayPass))
                .stream()
                        .<Supplier<RowGroupCursor>>map(
                                group -> () -> new RowGroupCursor(file, group, wanted, read.finish(), context))
                        .toList();
    }
}
