package dev.asterism.formats.json;

import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.RowReader;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.Evidence;
import dev.asterism.formats.spelling.FileConventions;
import dev.asterism.formats.spelling.TypeInference;
import dev.asterism.formats.spelling.ValueOptions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files of JSON objects as one table, in which each key is a column. A key that an object lacks is NULL. */
public final class JsonTable implements FileTable {
    private static final int USUAL_VALUE_BYTES = 20;

    private final List<JsonFile> files;
    private final List<FileColumn> columns;
    private final ToIntFunction<String> columnOfKey;
    private final FileOptions options;
    private final List<String> guesses = new ArrayList<>();

    private JsonTable(
            List<JsonFile> files, List<FileColumn> columns, ToIntFunction<String> columnOfKey, FileOptions options) {
        this.files = files;
        this.columns = columns;
        this.columnOfKey = columnOfKey;
        this.options = options;
    }

    /** The files as rows for a table. The columns are those that were listed, or else those that some object names. */
    public static JsonTable into(LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        List<JsonFile> opened = open(files, options, context);
        List<String> names = target.names();
        KeySurvey survey = KeySurvey.of(
                opened,
                KeySurvey.Depth.KEYS,
                seen -> new ColumnMatch(seen.keys(), names).namesEveryColumn(),
                context.unreported());
        // Two spellings of one name count once.
        Map<Integer, String> named = new TreeMap<>();
        survey.keys().forEach(key -> named.putIfAbsent(columnOf(key, names), key));
        if (named.containsKey(ColumnMatch.NO_COLUMN)) {
            try {
                new ColumnMatch(List.copyOf(named.values()), names).columnOfField(true);
            } catch (AsterismException mismatch) {
                throw mismatch.saying(
                        "%s does not fit the table: %s".formatted(files.get(0).name(), mismatch.problem()));
            }
        }
        List<FileColumn> columns = IntStream.range(0, names.size())
                .filter(column -> target.listed() || named.isEmpty() || named.containsKey(column))
                .mapToObj(target.columns()::get)
                .toList();
        List<String> kept = columns.stream().map(FileColumn::name).toList();
        return new JsonTable(opened, columns, key -> columnOf(key, kept), options);
    }

    private static int columnOf(String key, List<String> names) {
        int exact = names.indexOf(key);
        if (exact >= 0) {
            return exact;
        }
        ColumnMatch match = new ColumnMatch(List.of(key), names);
        return match.knownCount() == 0 ? ColumnMatch.NO_COLUMN : match.columnOfField(false)[0];
    }

    /** The files with the keys and types that they have, for which all their rows are read. */
    public static JsonTable inferred(List<InputFile> files, FileOptions options, WorkContext context) {
        List<JsonFile> opened = open(files, options, context);
        KeySurvey survey = KeySurvey.of(opened, KeySurvey.Depth.TYPES, seen -> false, context);
        List<String> keys = survey.keys();
        if (keys.isEmpty()) {
            throw files.get(0).empty();
        }
        ValueOptions values = ValueOptions.of(options);
        List<String> guesses = new ArrayList<>();
        List<FileColumn> flat = new TypeInference(List.copyOf(survey.profiles.values()), Evidence.NO_DELIMITER, values)
                .columns(ColumnMatch.distinctNames(keys), files.get(0).name(), guesses);
        List<FileColumn> columns = IntStream.range(0, keys.size())
                .mapToObj(column -> survey.nested.contains(keys.get(column)) && !values.allText()
                        ? new FileColumn(flat.get(column).name(), DataType.JSON, true)
                        : flat.get(column))
                .toList();
        JsonTable table = new JsonTable(opened, columns, keys::indexOf, options);
        table.guesses.addAll(guesses);
        return table;
    }

    private static List<JsonFile> open(List<InputFile> files, FileOptions options, WorkContext context) {
        options.allowOnly(
                "reading JSON",
                "FORMAT",
                "ENCODING",
                "EPOCH_UNIT",
                "DATE_ORDER",
                "DECIMAL_SEPARATOR",
                "ALL_VARCHAR",
                "COMPRESSION");
        Charset encoding = TextFile.encoding(options);
        return files.stream().map(file -> new JsonFile(file, encoding, context)).toList();
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public List<String> guesses() {
        return guesses;
    }

    @Override
    public long estimatedRows() {
        return files.stream().mapToLong(JsonFile::size).sum() / (USUAL_VALUE_BYTES * Math.max(1L, columns.size()));
    }

    @Override
    public FileTable.Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        Conventions conventions = new FileConventions(
                ValueOptions.of(options),
                false,
                () -> weigh(false, context.unreported()),
                () -> weigh(true, context.unreported()));
        ObjectRows.Job job = new ObjectRows.Job(
                columns,
                wanted,
                columnOfKey,
                conventions,
                options.choice("EPOCH_UNIT", List.of(EpochUnit.values())).orElse(null),
                rejects != null,
                context);
        List<String> names = columns.stream().map(FileColumn::name).toList();
        return new RowReader<>(
                files,
                file -> file.pass(names, ChunkPass.CHUNK_BYTES, context, () -> new ObjectRows(job)),
                List.of(),
                rejects);
    }

    /** How the strings of the first chunk, or of all, spell numbers and dates. */
    private Evidence weigh(boolean whole, WorkContext context) {
        List<ColumnProfile> profiles = Stream.generate(() -> new ColumnProfile(true))
                .limit(columns.size())
                .toList();
        KeySurvey.of(files, KeySurvey.Depth.SPELLINGS, seen -> !whole, context)
                .profiles
                .forEach((key, profile) -> {
                    int column = columnOfKey.applyAsInt(key);
                    if (column >= 0) {
                        profiles.get(column).merge(profile);
                    }
                });
        return new Evidence(profiles, columns.stream().map(FileColumn::type).toList(), Evidence.NO_DELIMITER, whole);
    }
}
