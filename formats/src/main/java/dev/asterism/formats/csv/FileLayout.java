package dev.asterism.formats.csv;

import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
 * @param spaceAfterDelimiter whether the header has a space after each delimiter, which is then no part of a value
 * @param rowBytes the usual length of a row
 */
record FileLayout(
        TextFile text,
        Dialect dialect,
        List<String> names,
        long headerLine,
        int titleLines,
        long linesAbove,
        int width,
        boolean endsWithDelimiter,
        boolean spaceAfterDelimiter,
        int rowBytes) {
    private static final int HEAD_BYTES = 64 << 10;
    private static final int MAX_HEAD_BYTES = 8 << 20;
    private static final int HEAD_LINES = 40;
    /** The first line with which Excel is told the delimiter. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("sep=([\\p{Punct}\t ])\r?\n?[\r\n]");

    /** The start of a file, up to the end of a line. */
    private record Head(Chunk lines, boolean wholeFile) {}

    /** The target, if any, helps to tell the delimiter and the header. */
    static FileLayout detect(InputFile file, CsvOptions options, @Nullable LoadTarget target, WorkContext context) {
        TextFile text = new TextFile(file, options.encoding());
        long skipped = Objects.requireNonNullElse(options.skip(), 0);
        Head head = head(text, skipped, context);
        Byte delimiter = options.delimiter();
        Matcher separator = SEPARATOR_LINE.matcher(
                new String(head.lines().data, 0, Math.min(head.lines().to, Long.BYTES), StandardCharsets.ISO_8859_1));
        if (separator.lookingAt()) {
            delimiter =
                    delimiter == null ? Byte.valueOf((byte) separator.group(1).charAt(0)) : delimiter;
            head = head(text, ++skipped, context);
        }
        try {
            Sample sample = new DialectDetector(head.lines(), head.wholeFile(), options, target).detect(delimiter);
            options.check(sample.dialect());
            return of(text, sample, new HeaderDetector(sample, options, target).detect(), skipped);
        } catch (BadRecord fault) {
            throw fault.locate(file.name(), skipped + 1, List.of());
        }
    }

    private static FileLayout of(TextFile text, Sample sample, Sample.@Nullable Row header, long skipped) {
        List<Sample.Row> rows = sample.filledRows().stream()
                .filter(row -> header == null || row.line() > header.line())
                .toList();
        int rowBytes = 1
                + (int) rows.stream()
                        .mapToInt(row -> row.text().length())
                        .average()
                        .orElse(0);
        boolean trailing = !rows.isEmpty()
                && rows.get(0).width() == sample.width()
                && rows.get(0).usedWidth() < sample.width();
        if (header == null) {
            return new FileLayout(
                    text, sample.dialect(), List.of(), 0, 0, skipped, sample.width(), trailing, false, rowBytes);
        }
        // Either the header or the rows may end with delimiters that the other lacks.
        boolean onlyEmptyCellsDiffer = sample.width() >= header.usedWidth()
                && rows.stream().allMatch(row -> row.width() != sample.width() || row.usedWidth() <= header.width());
        int width = onlyEmptyCellsDiffer && !rows.isEmpty() && rows.get(0).width() == sample.width()
                ? sample.width()
                : header.width();
        return new FileLayout(
                text,
                sample.dialect(),
                header.cells().subList(0, Math.min(width, header.width())),
                skipped + header.line() + 1,
                header.line(),
                skipped + header.nextLine(),
                width,
                trailing,
                header.spaced(),
                rowBytes);
    }

    private static Head head(TextFile text, long skippedLines, WorkContext context) {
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
            Chunk chunk = Chunk.of(head.toByteArray(), ended || lines == 0 ? head.size() : endOfLines);
            return new Head(text.decoded(chunk, context), ended);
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
