package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.Chunk;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.chunk.TextKind;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Asides;
import dev.asterism.formats.header.HeaderDetector;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.header.Sample;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one file is written, and where its rows begin.
 *
 * @param names those of the header, or none
 * @param headerLine counted from 1; 0 without a header
 * @param titleLines how many lines above the header were found to be no part of the table
 * @param linesAbove how many lines come before the rows
 * @param width how many fields the rows have; 0 for a file that has neither a row nor a header
 * @param endsWithDelimiter whether the first row does, as in {@code .tbl} files
 * @param formulaFields those whose every value in the sample is written {@code "=""007"""}
 * @param rowBytes the usual length of a row
 */
record FileLayout(
        TextFile text,
        CsvOptions options,
        Dialect dialect,
        Asides asides,
        List<String> names,
        long headerLine,
        int titleLines,
        long linesAbove,
        int width,
        boolean endsWithDelimiter,
        Spacing spacing,
        List<Integer> formulaFields,
        PostgresDoubt doubt,
        int rowBytes) {
    private static final int HEAD_BYTES = 64 << 10;
    private static final int MAX_HEAD_BYTES = 8 << 20;
    private static final int HEAD_LINES = 40;
    /** The first line with which Excel is told the delimiter. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("sep=([\\p{Punct}\t ])\r?\n?[\r\n]");

    private static final Pattern FORMULA = Pattern.compile("(=\"[^\"]*\")?");

    /** The target, if any, helps to tell the delimiter and the header. */
    static FileLayout detect(InputFile file, CsvOptions options, @Nullable LoadTarget target, WorkContext context) {
        TextFile text = new TextFile(file, options.encoding());
        long skipped = Objects.requireNonNullElse(options.table().skip(), 0);
        Chunk head = head(text, skipped, context);
        String start = head.text(0, Math.min(head.length(), TextKind.LENGTH));
        Optional<TextKind> other = TextKind.of(start);
        if (other.isPresent() && !options.table().namedCsv()) {
            throw other.get().isNotCsv(file);
        }
        Byte delimiter = options.delimiter();
        Matcher separator = SEPARATOR_LINE.matcher(start);
        if (separator.lookingAt()) {
            delimiter =
                    delimiter == null ? Byte.valueOf((byte) separator.group(1).charAt(0)) : delimiter;
            head = head(text, ++skipped, context);
        }
        try {
            String firstLine = start.lines().findFirst().orElse("");
            if (firstLine.indexOf(0) >= 0) {
                throw text.undecodable(0, BadRecord.NO_FIELD, firstLine);
            }
            DialectDetector.Division division = new DialectDetector(head, text, options, target).detect(delimiter);
            options.check(division.dialect());
            Line header = new HeaderDetector(division.sample(), options.table(), target).detect();
            if (header != null) {
                requireText(header, new RecordScanner(head, head.length(), division.dialect(), text));
            }
            return of(text, options, division, header, skipped);
        } catch (BadRecord fault) {
            throw fault.locate(Origin.ofLines(file.name(), List.of()), skipped + 1);
        }
    }

    /** A fault in the header would garble the names, or take in rows. */
    private static void requireText(Line header, RecordScanner record) {
        while (record.linesRead() <= header.line() && record.next()) {
            if (record.linesBefore() == header.line() && record.problem() != null) {
                throw record.problem();
            }
        }
    }

    private static FileLayout of(
            TextFile text, CsvOptions options, DialectDetector.Division division, @Nullable Line header, long skipped) {
        Sample table = header == null ? division.sample() : division.sample().from(header);
        List<Line> rows = table.filledRows().stream()
                .skip(header == null ? 0 : 1)
                .filter(row -> !row.isRule())
                .toList();
        int width = width(table, header, rows, options);
        Asides asides = new Asides(table, header, width, options.table());
        Spacing spacing = header == null || !header.spaced() ? Spacing.NONE : Spacing.AFTER_DELIMITER;
        return new FileLayout(
                text,
                options,
                division.dialect(),
                asides,
                header == null ? List.of() : header.cells().subList(0, Math.min(width, header.width())),
                header == null ? 0 : skipped + header.line() + 1,
                header == null ? 0 : header.line(),
                header == null ? skipped : skipped + header.nextLine(),
                width,
                !rows.isEmpty()
                        && rows.get(0).width() == table.width()
                        && rows.get(0).usedWidth() < table.width(),
                asides.rule().isPresent() ? Spacing.ALIGNED : spacing,
                IntStream.range(0, width)
                        .filter(field ->
                                rows.stream().anyMatch(row -> row.cell(field).startsWith("="))
                                        && rows.stream()
                                                .allMatch(row -> row.width() != width
                                                        || FORMULA.matcher(row.cell(field))
                                                                .matches()))
                        .boxed()
                        .toList(),
                PostgresDoubt.of(table, division.dialect(), header != null, options),
                1
                        + (int) rows.stream()
                                .mapToInt(row -> row.text().length())
                                .average()
                                .orElse(0));
    }

    private static int width(Sample table, @Nullable Line header, List<Line> rows, CsvOptions options) {
        if (header == null) {
            return options.table().padsRows()
                    ? rows.stream().mapToInt(Line::width).max().orElse(0)
                    : table.width();
        }
        // Either the header or the rows may end with delimiters that the other lacks.
        boolean onlyEmptyCellsDiffer = table.width() >= header.usedWidth()
                && rows.stream().allMatch(row -> row.width() != table.width() || row.usedWidth() <= header.width());
        return onlyEmptyCellsDiffer && !rows.isEmpty() && rows.get(0).width() == table.width()
                ? table.width()
                : header.width();
    }

    /** The start of a file, up to the end of a line. */
    private static Chunk head(TextFile text, long skippedLines, WorkContext context) {
        try (InputStream input = text.open(skippedLines, context.unreported())) {
            ByteArrayOutputStream head = new ByteArrayOutputStream();
            int lines = 0;
            int endOfLines = 0;
            boolean ended = false;
            while (!ended && lines < HEAD_LINES && head.size() < MAX_HEAD_BYTES) {
                byte[] more = input.readNBytes(HEAD_BYTES);
                for (int at = 0; at < more.length; at++) {
                    if (more[at] == '\n' || more[at] == '\r') {
                        lines++;
                        endOfLines = head.size() + at + 1;
                    }
                }
                head.write(more);
                ended = more.length < HEAD_BYTES;
            }
            return Chunk.ofStart(head.toByteArray(), ended || lines == 0 ? head.size() : endOfLines, ended);
        } catch (IOException failure) {
            throw InputFile.unreadable(text.file().name(), failure);
        }
    }

    String fileName() {
        return text.file().name();
    }

    boolean hasHeader() {
        return headerLine > 0;
    }

    String describe() {
        return "CSV: %s, %s, %s%s"
                .formatted(
                        text.describe(),
                        dialect.describe(),
                        hasHeader() ? "header on line " + headerLine : "no header",
                        titleLines == 0 ? "" : " (the lines above it were skipped)");
    }
}
