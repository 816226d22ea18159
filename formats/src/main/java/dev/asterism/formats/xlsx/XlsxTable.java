package dev.asterism.formats.xlsx;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.header.TableOptions;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.RowReader;
import dev.asterism.formats.row.SkippedLines;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.Evidence;
import dev.asterism.formats.spelling.FileConventions;
import dev.asterism.formats.spelling.TypeInference;
import dev.asterism.formats.spelling.ValueOptions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One sheet of each of some workbooks, as one table. */
public final class XlsxTable implements FileTable {
    private static final int PACKED_CELL_BYTES = 6;

    /** A sheet, and the column of each of its fields, or {@link ColumnMatch#NO_COLUMN}. */
    record Part(SheetLayout layout, List<Integer> columnOfField, List<String> fieldNames) {
        List<Integer> columns() {
            return columnOfField.stream().filter(column -> column >= 0).sorted().toList();
        }

        /** A field's column becomes its place in a list. */
        Part keeping(List<Integer> kept) {
            return new Part(layout, columnOfField.stream().map(kept::indexOf).toList(), fieldNames);
        }
    }

    private final List<Part> parts;
    private final List<FileColumn> columns;
    private final ValueOptions options;
    private final List<String> notices;

    private XlsxTable(
            List<Part> parts, List<Integer> kept, List<FileColumn> all, ValueOptions options, List<String> notices) {
        this.parts = parts.stream().map(part -> part.keeping(kept)).toList();
        this.columns = kept.stream().map(all::get).toList();
        this.options = options;
        this.notices = Stream.concat(parts.stream().map(part -> part.layout().describe()), notices.stream())
                .distinct()
                .toList();
    }

    /** The sheets as rows for a table. The columns are those of the target that the sheets have. */
    public static XlsxTable into(LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        List<String> names = target.names();
        List<Part> parts = new ArrayList<>();
        List<String> notices = new ArrayList<>();
        for (SheetLayout layout : layouts(files, options, target, context)) {
            Part part = part(layout, layout.names(), names, target.listed());
            if (layout.header() != null) {
                new ColumnMatch(layout.names(), names)
                        .describe(part.columnOfField())
                        .ifPresent(notices::add);
            } else if (layout.width() < names.size() && !layout.options().padsRows()) {
                throw new AsterismException(
                        SqlState.BAD_FILE_FORMAT,
                        "%s: the sheet has no header, and only %d of %d columns; use SHEET, a column list, or NULL_PADDING if the last are empty"
                                .formatted(layout.book().file().name(), layout.width(), names.size()));
            }
            parts.add(part);
        }
        List<Integer> kept =
                parts.isEmpty() ? IntStream.range(0, names.size()).boxed().toList() : sameColumns(parts);
        return new XlsxTable(parts, kept, target.columns(), ValueOptions.of(options), notices);
    }

    /** The sheets with the names and types that they suggest, for which all their rows are read. */
    public static XlsxTable inferred(List<InputFile> files, FileOptions options, WorkContext context) {
        List<SheetLayout> layouts = layouts(files, options, null, context);
        if (layouts.isEmpty()) {
            throw files.get(0).empty();
        }
        List<String> written = layouts.get(0).names();
        List<String> names = ColumnMatch.distinctNames(written);
        List<Part> parts = layouts.stream()
                .map(layout -> part(layout, ColumnMatch.distinctNames(layout.names()), names, true))
                .toList();
        for (Part part : parts) {
            if (part.layout().width() != names.size()) {
                throw otherColumns(part, parts.get(0));
            }
        }
        ValueOptions values = ValueOptions.of(options);
        SkippedLines skipped = new SkippedLines();
        List<ColumnProfile> profiles = survey(parts, names.size(), values, skipped, context);
        List<String> notices = new ArrayList<>(skipped.notices());
        List<FileColumn> columns = new TypeInference(profiles, Evidence.NO_DELIMITER, values)
                .columns(names, files.get(0).name(), notices);
        // A column with neither a name nor a value only spaces the others.
        List<Integer> kept = IntStream.range(0, names.size())
                .filter(column -> layouts.get(0).header() == null
                        || !written.get(column).isEmpty()
                        || !profiles.get(column).isEmpty())
                .boxed()
                .toList();
        return new XlsxTable(parts, kept, columns, values, notices);
    }

    private static List<SheetLayout> layouts(
            List<InputFile> files, FileOptions given, @Nullable LoadTarget target, WorkContext context) {
        given.allowOnly(
                "reading Excel",
                "FORMAT",
                "SHEET",
                "HEADER",
                "SKIP",
                "FOOTER",
                "NULL",
                "NULL_PADDING",
                "DATE_ORDER",
                "DECIMAL_SEPARATOR",
                "ALL_VARCHAR",
                "KEEP_BLANK_ROWS");
        TableOptions options = TableOptions.of(given).withoutComments();
        return files.stream()
                .map(file -> new Workbook(file, given.text("SHEET").orElse(null), context))
                .map(book -> SheetLayout.detect(book, options, target, context))
                .filter(layout -> layout.width() > 0)
                .toList();
    }

    private static Part part(SheetLayout layout, List<String> names, List<String> columns, boolean listed) {
        Line header = layout.header();
        if (header == null) {
            return new Part(layout, IntStream.range(0, columns.size()).boxed().toList(), columns);
        }
        try {
            return new Part(layout, layout.options().header().columnsOf(names, columns, listed), names);
        } catch (BadRecord mismatch) {
            throw mismatch.locate(layout.book().origin(List.of()), header.nextLine());
        }
    }

    private static List<Integer> sameColumns(List<Part> parts) {
        for (Part part : parts) {
            if (!part.columns().equals(parts.get(0).columns())) {
                throw otherColumns(part, parts.get(0));
            }
        }
        return parts.get(0).columns();
    }

    private static AsterismException otherColumns(Part part, Part first) {
        return part.layout()
                .book()
                .file()
                .hasOtherColumnsThan(first.layout().book().file());
    }

    /** Text counts as the number or the date that it spells, as it would in CSV. */
    private static List<ColumnProfile> survey(
            List<Part> parts, int columns, ValueOptions options, SkippedLines skipped, WorkContext context) {
        List<ColumnProfile> profiles = Stream.generate(() -> new ColumnProfile(options.guessesNulls()))
                .limit(columns)
                .toList();
        for (Part part : parts) {
            try (TableRows rows = new TableRows(part.layout(), context)) {
                for (SheetRow row = rows.next(); row != null; row = rows.next()) {
                    for (int field = 0; field < part.columnOfField().size(); field++) {
                        CellValue cell = row.cell(part.layout().indent() + field);
                        int column = part.columnOfField().get(field);
                        if (column >= 0
                                && cell.kind() != CellValue.Kind.ERROR
                                && !cell.text().equals(options.nullText())) {
                            add(cell, profiles.get(column));
                        }
                    }
                }
                skipped.addAll(rows.skipped());
            } catch (BadRecord fault) {
                throw fault.locate(part.layout().book().origin(part.fieldNames()), 1);
            }
        }
        return profiles;
    }

    private static void add(CellValue cell, ColumnProfile profile) {
        byte[] text = cell.text().getBytes(StandardCharsets.UTF_8);
        if (cell.kind() == CellValue.Kind.NUMBER) {
            profile.addNumber(text, 0, text.length);
        } else {
            profile.add(text, 0, text.length);
        }
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public List<String> guesses() {
        return notices;
    }

    @Override
    public long estimatedRows() {
        return parts.stream()
                .mapToLong(part -> part.layout().book().file().size()
                        / ((long) PACKED_CELL_BYTES * part.layout().width()))
                .sum();
    }

    @Override
    public FileTable.Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        Supplier<Evidence> evidence = () -> new Evidence(
                survey(parts, columns.size(), options, new SkippedLines(), context),
                columns.stream().map(FileColumn::type).toList(),
                Evidence.NO_DELIMITER,
                true);
        Conventions conventions = new FileConventions(options, false, evidence, evidence);
        return new RowReader<>(
                parts,
                part -> new SheetPass(part, columns, wanted, conventions, options, rejects != null, context),
                notices,
                rejects);
    }
}
