package dev.asterism.formats.xlsx;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileSignature;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.HeaderDetector;
import dev.asterism.formats.row.Origin;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** A workbook that has passed its {@link WorkbookCheck}, and the sheet of it that is read. It holds nothing open. */
final class Workbook {
    private final InputFile file;
    private final long keptBytes;
    private final boolean hasStyles;
    private final boolean lacksResults;
    private final List<String> otherSheets = new ArrayList<>();
    private final String sheet;

    /** With no sheet named, it is the first visible one that has a table. */
    Workbook(InputFile file, @Nullable String wanted, WorkContext context) {
        this.file = file;
        FileSignature signature = file.signature().orElse(null);
        if (signature != FileSignature.ZIP) {
            throw new AsterismException(
                    signature == null ? SqlState.BAD_FILE_FORMAT : SqlState.FEATURE_NOT_SUPPORTED,
                    "%s is %s; only .xlsx workbooks are read"
                            .formatted(
                                    file.name(),
                                    signature == null ? "not an Excel workbook" : signature.description()));
        }
        try (BufferShare memory = context.newShare();
                ZipFile zip = openZip(memory)) {
            WorkbookCheck check = new WorkbookCheck(file, zip, context.cancelCheck());
            this.keptBytes = check.keptBytes;
            this.hasStyles = check.hasStyles;
            this.lacksResults = check.lacksResults;
        } catch (IOException | RuntimeException failure) {
            throw damaged(failure);
        }
        try (BufferShare memory = context.newShare();
                ReadableWorkbook book = open(memory)) {
            this.sheet = wanted == null ? firstTable(book, context) : named(book, wanted);
        } catch (IOException | RuntimeException failure) {
            throw damaged(failure);
        }
    }

    private ZipFile openZip(BufferShare memory) throws IOException {
        Optional<Path> path = file.path();
        if (path.isPresent()) {
            return ZipFile.builder().setPath(path.get()).get();
        }
        memory.change(2 * file.size());
        try (InputStream bytes = file.stream()) {
            return ZipFile.builder()
                    .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes.readAllBytes()))
                    .get();
        }
    }

    /** The library takes a path or a stream, and holds a stream's packed bytes in memory. */
    private ReadableWorkbook open(BufferShare memory) throws IOException {
        ReadingOptions options = new ReadingOptions(hasStyles, false);
        Optional<Path> path = file.path();
        memory.change(keptBytes + (path.isPresent() ? 0 : 2 * file.size()));
        if (path.isPresent()) {
            return new ReadableWorkbook(path.get().toFile(), options);
        }
        try (InputStream bytes = file.stream()) {
            return new ReadableWorkbook(bytes, options);
        }
    }

    /** A sheet of notes has no two cells in a row. One with the same header as another may hold more of its rows. */
    private String firstTable(ReadableWorkbook book, WorkContext context) throws IOException {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        for (Sheet each : book.getSheets().toList()) {
            if (each.getVisibility() == SheetVisibility.VISIBLE) {
                widestAtTop(each, context).ifPresent(header -> headers.put(each.getName(), header));
            }
        }
        String chosen = headers.keySet().stream()
                .min(Comparator.comparing(
                        name -> headers.getOrDefault(name, List.of()).size() < 2))
                .orElse(book.getFirstSheet().getName());
        List<String> header = headers.remove(chosen);
        headers.forEach((name, other) -> {
            if (other.equals(header)) {
                throw new AsterismException(
                        SqlState.BAD_FILE_FORMAT,
                        "%s has the same columns in the sheets %s; name one with SHEET"
                                .formatted(file.name(), listed(List.of(chosen, name))));
            }
        });
        otherSheets.addAll(headers.keySet());
        return chosen;
    }

    /** The values of the first of a sheet's top rows that has the most. */
    private static Optional<List<String>> widestAtTop(Sheet sheet, WorkContext context) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.map(row -> {
                        context.cancelCheck().run();
                        return row.stream()
                                .filter(cell -> cell != null && !cell.getText().isBlank())
                                .map(cell -> ValueParser.quote(cell.getText()))
                                .toList();
                    })
                    .filter(values -> !values.isEmpty())
                    .limit(HeaderDetector.MAX_TITLE_ROWS)
                    .reduce((first, later) -> later.size() > first.size() ? later : first);
        }
    }

    private String named(ReadableWorkbook book, String wanted) {
        List<String> names = book.getSheets().map(Sheet::getName).toList();
        return names.stream()
                .filter(wanted::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> FileOptions.invalid("%s has no sheet %s; it has %s"
                        .formatted(file.name(), ValueParser.quote(wanted), listed(names))));
    }

    private static String listed(List<String> names) {
        return names.stream().limit(20).map(ValueParser::quote).collect(Collectors.joining(", "));
    }

    InputFile file() {
        return file;
    }

    Origin origin(List<String> fieldNames) {
        return new Origin(file.name(), "row", fieldNames);
    }

    String describe() {
        return "Excel: sheet " + ValueParser.quote(sheet)
                + (otherSheets.isEmpty() ? "" : " (SHEET reads another: " + listed(otherSheets) + ")");
    }

    /** Whatever the library throws, it is about the file. */
    private AsterismException damaged(Exception failure) {
        return failure instanceof AsterismException ours
                ? ours
                : file.damaged(
                        "it cannot be read as an Excel workbook; save it again as .xlsx, and not as Strict Open XML",
                        failure);
    }

    /** The rows that have a value. */
    final class Rows implements AutoCloseable {
        private final WorkContext context;
        private final BufferShare memory;
        private final CellValues values = new CellValues(lacksResults);
        private @Nullable ReadableWorkbook book;
        private @Nullable Iterator<Row> rows;
        private int nextLine;

        Rows(WorkContext context) {
            this.context = context;
            this.memory = context.newShare();
        }

        /** Null at the end. */
        @Nullable
        SheetRow next() {
            try {
                if (rows == null) {
                    book = open(memory);
                    rows = book.findSheet(sheet).orElseThrow().openStream().iterator();
                }
                while (rows.hasNext()) {
                    context.cancelCheck().run();
                    Row row = rows.next();
                    // Rows need not state their numbers.
                    int line = Math.max(nextLine, row.getRowNum() - 1);
                    nextLine = line + 1;
                    SheetRow filled =
                            SheetRow.of(line, row.stream().map(values::of).toList());
                    if (!filled.cells().isEmpty()) {
                        return filled;
                    }
                }
                return null;
            } catch (IOException | RuntimeException failure) {
                throw damaged(failure);
            }
        }

        @Override
        public void close() {
            try (memory) {
                if (book != null) {
                    book.close();
                }
            } catch (IOException failure) {
                throw InputFile.unreadable(file.name(), failure);
            }
        }
    }
}
