package dev.asterism.formats.postgres;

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
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import dev.asterism.formats.row.Pass;
import dev.asterism.formats.row.RowReader;
import dev.asterism.storage.type.DataType;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Files in PostgreSQL's text format. Nothing is detected: values are read as SQL spells them, and every line is a row. */
public final class TextTable implements FileTable {
    private static final int USUAL_FIELD_BYTES = 8;

    /** A file whose rows follow so many lines, and the column of each of its fields. */
    private record Part(TextFile text, int linesAbove, List<Integer> columnOfField, List<String> fieldNames) {}

    private final List<Part> parts = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final List<FileColumn> columns;
    private final TextOptions options;

    /** The files as rows for a table. The columns are those of the target that the files have. */
    public static TextTable into(LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        return new TextTable(target, files, options, context);
    }

    /** The files as columns of text. */
    public static TextTable inferred(List<InputFile> files, FileOptions options, WorkContext context) {
        return new TextTable(null, files, options, context);
    }

    private TextTable(@Nullable LoadTarget given, List<InputFile> files, FileOptions all, WorkContext context) {
        all.allowOnly(
                "reading the text format", "FORMAT", "HEADER", "DELIMITER", "NULL", "ENCODING", "SKIP", "COMPRESSION");
        options = TextOptions.of(all);
        int skip = all.count("SKIP").orElse(0);
        Charset encoding = TextFile.encoding(all);
        LoadTarget target = given == null ? textColumns(new TextFile(files.get(0), encoding), skip, context) : given;
        List<String> names = target.names();
        List<FileColumn> found = null;
        for (InputFile file : files) {
            TextFile text = new TextFile(file, encoding);
            List<String> header = options.header().isPresent() ? firstLine(text, skip, context) : List.of();
            List<Integer> places =
                    columnsOf(given == null ? ColumnMatch.distinctNames(header) : header, target, file, skip);
            List<Integer> kept =
                    places.stream().filter(column -> column >= 0).sorted().toList();
            List<FileColumn> own = kept.stream().map(target.columns()::get).toList();
            if (found != null && !found.equals(own)) {
                throw file.hasOtherColumnsThan(files.get(0));
            }
            found = own;
            parts.add(new Part(
                    text,
                    header.isEmpty() ? skip : skip + 1,
                    places.stream().map(kept::indexOf).toList(),
                    header.isEmpty() ? names : header));
        }
        columns = Objects.requireNonNull(found);
    }

    private List<Integer> columnsOf(List<String> header, LoadTarget target, InputFile file, int skip) {
        if (header.isEmpty()) {
            return IntStream.range(0, target.columns().size()).boxed().toList();
        }
        try {
            List<Integer> places = options.header().columnsOf(header, target.names(), target.listed());
            new ColumnMatch(header, target.names()).describe(places).ifPresent(notices::add);
            return places;
        } catch (BadRecord mismatch) {
            throw mismatch.locate(Origin.ofLines(file.name(), List.of()), skip + 1L);
        }
    }

    private LoadTarget textColumns(TextFile text, int skip, WorkContext context) {
        List<String> first = firstLine(text, skip, context);
        if (first.isEmpty()) {
            throw text.file().empty();
        }
        return new LoadTarget(
                ColumnMatch.distinctNames(options.header().isPresent() ? first : Collections.nCopies(first.size(), ""))
                        .stream()
                        .map(name -> new FileColumn(name, DataType.VARCHAR, true))
                        .toList(),
                true);
    }

    /** Its fields; none if the file is empty. */
    private List<String> firstLine(TextFile text, int skip, WorkContext context) {
        Part whole = new Part(text, skip, List.of(), List.of());
        try (Pass<List<String>> pass = pass(
                whole,
                context.unreported(),
                record -> record.next()
                        ? IntStream.range(0, record.fieldCount())
                                .mapToObj(record::text)
                                .toList()
                        : List.of())) {
            return Objects.requireNonNullElse(pass.next(), List.of());
        }
    }

    private <T> Pass<T> pass(Part part, WorkContext context, Function<TextScanner, T> work) {
        return new ChunkPass<>(
                ChunkPass.Records.of(
                        part.text(), part.linesAbove(), TextScanner::endOfLastRecord, part.fieldNames(), context),
                ChunkPass.CHUNK_BYTES,
                context,
                chunk -> {
                    TextScanner record = new TextScanner(chunk, options.delimiter(), part.text());
                    return new ChunkPass.Done<>(work.apply(record), record.linesRead());
                });
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public long estimatedRows() {
        return parts.stream().mapToLong(part -> part.text().file().size()).sum()
                / (USUAL_FIELD_BYTES * Math.max(1L, columns.size()));
    }

    @Override
    public FileTable.Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        List<FileColumn> read = wanted.stream().map(columns::get).toList();
        return new RowReader<>(
                parts,
                part -> {
                    int[] fields = wanted.stream()
                            .mapToInt(part.columnOfField()::indexOf)
                            .toArray();
                    return pass(
                            part,
                            context,
                            record -> new TextParser(record, read, fields, options, context, rejects != null)
                                    .parse(part.columnOfField().size()));
                },
                notices,
                rejects);
    }
}
