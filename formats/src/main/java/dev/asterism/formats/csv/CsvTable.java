package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.RowReader;
import dev.asterism.formats.row.SkippedLines;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.Evidence;
import dev.asterism.formats.spelling.FileConventions;
import dev.asterism.formats.spelling.TypeInference;
import dev.asterism.formats.spelling.ValueOptions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV files as one table. Each file has its own encoding, dialect and order of columns. */
public final class CsvTable implements FileTable {
    /** How much of a file is first asked about its conventions. */
    private static final int START_BYTES = 64 << 10;

    private final List<RecordShape> shapes;
    private final List<FileColumn> columns;
    private final CsvOptions options;
    private final int chunkBytes;
    private final List<String> notices;
    /** Null unless all the rows have been surveyed. */
    private final @Nullable Evidence evidence;

    private CsvTable(
            List<RecordShape> shapes,
            List<FileColumn> columns,
            CsvOptions options,
            int chunkBytes,
            List<String> notices,
            @Nullable Evidence evidence) {
        this.shapes = shapes;
        this.columns = columns;
        this.options = options;
        this.chunkBytes = chunkBytes;
        this.notices = notices;
        this.evidence = evidence;
    }

    /** The files as rows for a table. The columns are those of the target that the files have. */
    public static CsvTable into(LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        return into(target, files, CsvOptions.of(options), ChunkPass.CHUNK_BYTES, context);
    }

    static CsvTable into(
            LoadTarget target, List<InputFile> files, CsvOptions options, int chunkBytes, WorkContext context) {
        List<RecordShape> shapes = files.stream()
                .map(file -> FileLayout.detect(file, options, target, context))
                .map(layout -> RecordShape.of(layout, layout.names(), target.names(), target.listed()))
                .toList();
        List<RecordShape> filled =
                shapes.stream().filter(shape -> shape.layout().width() > 0).toList();
        RecordShape first = (filled.isEmpty() ? shapes : filled).get(0);
        Set<String> notices = new LinkedHashSet<>();
        for (RecordShape shape : filled) {
            if (!shape.columns().equals(first.columns())) {
                throw otherColumns(shape.layout(), first.layout());
            }
            new ColumnMatch(shape.layout().names(), target.names())
                    .describe(shape.columnOfField())
                    .ifPresent(notices::add);
        }
        if (filled.isEmpty()) {
            notices.add("the file is empty");
        }
        return new CsvTable(
                (filled.isEmpty() ? shapes : filled)
                        .stream().map(shape -> shape.keeping(first.columns())).toList(),
                first.columns().stream().map(target.columns()::get).toList(),
                options,
                chunkBytes,
                List.copyOf(notices),
                null);
    }

    /** The files with the names and types that they suggest, for which all their rows are read. */
    public static CsvTable inferred(List<InputFile> files, FileOptions options, WorkContext context) {
        return inferred(files, CsvOptions.of(options), ChunkPass.CHUNK_BYTES, context);
    }

    static CsvTable inferred(List<InputFile> files, CsvOptions options, int chunkBytes, WorkContext context) {
        List<FileLayout> layouts = files.stream()
                .map(file -> FileLayout.detect(file, options, null, context))
                .filter(layout -> layout.width() > 0)
                .toList();
        if (layouts.isEmpty()) {
            throw files.get(0).empty();
        }
        FileLayout first = layouts.get(0);
        List<String> names = namesOf(first);
        List<RecordShape> shapes = new ArrayList<>();
        for (FileLayout layout : layouts) {
            List<String> own = namesOf(layout);
            if (own.size() != names.size() || !new ColumnMatch(own, names).namesEveryColumn()) {
                throw otherColumns(layout, first);
            }
            shapes.add(RecordShape.of(layout, own, names, true));
        }
        Survey survey = Survey.of(shapes, names.size(), options.values(), chunkBytes, context);
        TypeInference inference =
                new TypeInference(survey.profiles(), (char) first.dialect().delimiter(), options.values());
        List<String> notices = new ArrayList<>(survey.skipped().notices());
        List<FileColumn> columns = inference.columns(
                names.subList(0, withoutPadding(first, survey.profiles())), first.fileName(), notices);
        List<Integer> kept = IntStream.range(0, columns.size()).boxed().toList();
        return new CsvTable(
                shapes.stream().map(shape -> shape.keeping(kept)).toList(),
                columns,
                options,
                chunkBytes,
                notices,
                inference.evidence());
    }

    private static List<String> namesOf(FileLayout layout) {
        return ColumnMatch.distinctNames(layout.hasHeader() ? layout.names() : Collections.nCopies(layout.width(), ""));
    }

    /** How many columns are left without those at the end that have neither a name nor a value. */
    private static int withoutPadding(FileLayout layout, List<ColumnProfile> profiles) {
        int count = profiles.size();
        if (!layout.hasHeader()) {
            return count > 1
                            && layout.dialect().delimiter() == '|'
                            && profiles.get(count - 1).isEmpty()
                    ? count - 1
                    : count;
        }
        while (count > 1
                && layout.names().get(count - 1).isEmpty()
                && profiles.get(count - 1).isEmpty()) {
            count--;
        }
        return count;
    }

    private static AsterismException otherColumns(FileLayout layout, FileLayout first) {
        return layout.text().file().hasOtherColumnsThan(first.text().file());
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public List<String> guesses() {
        return Stream.concat(shapes.stream().map(shape -> shape.layout().describe()), notices.stream())
                .distinct()
                .toList();
    }

    @Override
    public long estimatedRows() {
        return shapes.stream()
                .map(RecordShape::layout)
                .mapToLong(layout -> layout.text().file().size() / layout.rowBytes())
                .sum();
    }

    @Override
    public FileTable.Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        Conventions conventions = conventions(context.unreported());
        return new RowReader<>(
                shapes,
                shape -> {
                    ChunkParser.Job job =
                            new ChunkParser.Job(shape, columns, wanted, conventions, rejects != null, context);
                    return shape.pass(chunkBytes, context, rows -> new ChunkParser(job, rows).parse());
                },
                guesses(),
                rejects);
    }

    private Conventions conventions(WorkContext context) {
        ValueOptions values = options.values();
        boolean namedCsv = options.table().namedCsv();
        Evidence known = evidence;
        if (known != null) {
            Evidence used =
                    values.allText() ? weigh(new Survey(List.of(), new SkippedLines(), true), List.of()) : known;
            return new FileConventions(values, !namedCsv && !values.allText(), () -> used, () -> used);
        }
        List<DataType> types = columns.stream().map(FileColumn::type).toList();
        return new FileConventions(
                values,
                !namedCsv,
                () -> weigh(
                        Survey.ofStart(shapes.get(0), types.size(), values, Math.min(chunkBytes, START_BYTES), context),
                        types),
                () -> weigh(Survey.of(shapes, types.size(), values, chunkBytes, context), types));
    }

    private Evidence weigh(Survey survey, List<DataType> types) {
        return new Evidence(
                survey.profiles(),
                types,
                (char) shapes.get(0).layout().dialect().delimiter(),
                survey.complete());
    }
}
