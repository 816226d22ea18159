package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.Chunk;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.chunk.Words;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.header.HeaderDetector;
import dev.asterism.formats.header.Line;
import dev.asterism.formats.header.Sample;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the dialect that divides the first records of a file most evenly. */
final class DialectDetector {
    /** Another delimiter in a cell, unless it is punctuation before a space. */
    private static final Pattern STRAY_DELIMITER = Pattern.compile("[\t|]|[,;](?! )");

    /** The first records, as one dialect divides them. */
    record Division(Dialect dialect, Sample sample) {}

    private final Chunk head;
    private final TextFile file;
    private final CsvOptions options;
    private final @Nullable LoadTarget target;

    DialectDetector(Chunk head, TextFile file, CsvOptions options, @Nullable LoadTarget target) {
        this.head = head;
        this.file = file;
        this.options = options;
        this.target = target;
    }

    /** The best division, with the given delimiter if there is one. */
    Division detect(@Nullable Byte delimiter) {
        if (delimiter != null) {
            return withBestQuoting(delimiter);
        }
        List<Division> candidates = Dialect.DELIMITERS
                .chars()
                .filter(each -> Words.indexOf(head.data(), 0, head.length(), each, each) < head.length())
                .filter(each -> each != options.dialect((byte) each).quote())
                .mapToObj(each -> withBestQuoting((byte) each))
                .filter(each ->
                        each.sample().width() > 1 || namedColumns(each.sample()) > 1 || startsWide(each.sample()))
                .filter(each -> !isOneColumn(each.sample(), each.dialect()))
                .toList();
        if (candidates.isEmpty()) {
            Division commas = withBestQuoting((byte) ',');
            return hasCommasInOneColumn(commas.sample()) ? withBestQuoting((byte) ';') : commas;
        }
        Comparator<Division> merit = Comparator.comparing(
                Division::sample,
                Comparator.comparingInt(this::namedColumns)
                        .thenComparing(this::fitsTarget)
                        .thenComparingDouble(Sample::regularity)
                        .thenComparingDouble(DialectDetector::cleanliness)
                        .thenComparingInt(Sample::width));
        List<Division> ranked = candidates.stream().sorted(merit.reversed()).toList();
        Division best = ranked.get(0);
        // Of equals the comma is first, and it stands when it gives a table its columns.
        if (ranked.size() > 1
                && merit.compare(best, ranked.get(1)) == 0
                && !(fitsTarget(best.sample()) && best.dialect().delimiter() == ',')) {
            throw new BadRecord(
                    SqlState.BAD_FILE_FORMAT,
                    0,
                    BadRecord.NO_FIELD,
                    "both %s and %s could separate the fields; say which with DELIMITER"
                            .formatted(
                                    Dialect.spell(best.dialect().delimiter()),
                                    Dialect.spell(ranked.get(1).dialect().delimiter())));
        }
        return best;
    }

    /** Where short rows are padded, the first may be the only one with a delimiter. */
    private boolean startsWide(Sample sample) {
        return options.table().padsRows()
                && sample.filledRows().stream().limit(1).anyMatch(row -> row.width() > 1);
    }

    private Division withBestQuoting(byte delimiter) {
        Dialect usual = options.dialect(delimiter);
        Sample sample = sample(usual);
        List<Dialect> others = new ArrayList<>();
        if (!sample.isWellFormed() && options.escape() == null && delimiter != '\\') {
            others.add(new Dialect(delimiter, usual.quote(), '\\'));
        }
        if (options.quote() == null && options.escape() == null) {
            if (!sample.isWellFormed() && delimiter == '\t') {
                others.add(new Dialect(delimiter, Dialect.NO_QUOTE, Dialect.NO_QUOTE));
            }
            if (delimiter != '\''
                    && sample.rows().stream().allMatch(row -> row.quotedCells() == 0)
                    && hasApostrophes(sample)) {
                others.add(new Dialect(delimiter, '\'', '\''));
            }
        }
        for (Dialect dialect : others) {
            Sample other = sample(dialect);
            boolean better = other.regularity() > sample.regularity() || quotesAllText(other);
            if (other.isWellFormed() && other.width() > 0 && better && !joinsLinesAtApostrophes(other, dialect)) {
                return new Division(dialect, other);
            }
        }
        return new Division(usual, sample);
    }

    /** Unless the head is the whole file, it may end inside quotes, which is no fault of the dialect. */
    private Sample sample(Dialect dialect) {
        RecordScanner record = new RecordScanner(head, head.length(), dialect, file);
        List<Line> rows = new ArrayList<>();
        try {
            while (rows.size() < Sample.MAX_ROWS && record.next()) {
                if (!head.isLast() && record.hasOpenQuote() && !rows.isEmpty()) {
                    break;
                }
                if (!record.isBlank()
                        || rows.size() < 2
                        || !rows.get(rows.size() - 1).blank()) {
                    rows.add(record.line());
                }
            }
        } catch (BadRecord overLimit) {
            // The load reports it, if this dialect is chosen.
            return Sample.of(rows, options.table());
        }
        return Sample.of(rows, options.table());
    }

    private static boolean hasApostrophes(Sample sample) {
        return sample.rows().stream().flatMap(row -> row.cells().stream()).anyMatch(cell -> cell.startsWith("'"));
    }

    /** Spreadsheets put an apostrophe before text, and two of those look like quotes around several lines. */
    private static boolean joinsLinesAtApostrophes(Sample sample, Dialect dialect) {
        return dialect.quote() == '\''
                && !quotesAllText(sample)
                && sample.rows().stream().anyMatch(row -> row.nextLine() > row.line() + 1);
    }

    private static boolean quotesAllText(Sample sample) {
        List<Line> rows = sample.filledRows();
        return rows.size() > 1
                && rows.get(0).quotedCells() > 0
                && rows.stream()
                        .allMatch(row -> row.quotedCells()
                                >= row.cells().stream().filter(Sample::isLabel).count());
    }

    /** Tells whether the delimiter only occurs inside the values of a single column, under its name. */
    private boolean isOneColumn(Sample sample, Dialect dialect) {
        List<Line> rows = sample.rows();
        if (rows.size() < 2
                || rows.get(0).width() > 1
                || rows.get(0).blank()
                || rows.get(1).blank()) {
            return false;
        }
        if (target != null && target.columns().size() > 1) {
            return false;
        }
        return dialect.delimiter() == ','
                ? hasCommasInOneColumn(sample)
                : sample.filledRows().stream().skip(1).noneMatch(row -> HeaderDetector.headsTypedColumn(sample, row));
    }

    /** Tells whether a single name stands over numbers such as {@code 1,5}, or phrases such as {@code Smith, John}. */
    private static boolean hasCommasInOneColumn(Sample commas) {
        List<Line> rows = commas.filledRows();
        return rows.size() > 1
                && rows.get(0).width() == 1
                && Sample.isLabel(rows.get(0).cell(0))
                && rows.stream().anyMatch(row -> row.width() > 1)
                && (rows.stream().skip(1).allMatch(row -> Sample.isTyped(row.text()))
                        || rows.stream().skip(1).allMatch(DialectDetector::isPhrase));
    }

    private static boolean isPhrase(Line row) {
        return row.width() == 1 || (row.spaced() && row.quotedCells() == 0 && !row.hasTypedCell());
    }

    private int namedColumns(Sample sample) {
        if (target == null) {
            return 0;
        }
        List<String> names = target.names();
        return sample.filledRows().stream()
                .limit(HeaderDetector.MAX_TITLE_ROWS)
                .filter(row -> HeaderDetector.namesColumns(sample, row, names))
                .mapToInt(row -> new ColumnMatch(row.cells(), names).knownCount())
                .findFirst()
                .orElse(0);
    }

    private boolean fitsTarget(Sample sample) {
        int columns = target == null ? 0 : target.columns().size();
        return sample.width() == columns
                || (sample.width() == columns + 1
                        && sample.rows().stream().allMatch(row -> row.usedWidth() <= columns));
    }

    /** The share of cells that do not look as if they should have been divided further. */
    private static double cleanliness(Sample sample) {
        return sample.filledRows().stream()
                .flatMap(row -> row.cells().stream())
                .mapToInt(cell -> !STRAY_DELIMITER.matcher(cell).find() || Sample.isTyped(cell) ? 1 : 0)
                .average()
                .orElse(0);
    }
}
