package dev.asterism.formats.header;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Spellings;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the row of a sample that names the columns. The rows above it are titles; without one, every row is data. */
public final class HeaderDetector {
    public static final int MAX_TITLE_ROWS = 30;

    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

    private final Sample sample;
    private final List<Line> rows;
    private final TableOptions options;
    private final @Nullable LoadTarget target;

    public HeaderDetector(Sample sample, TableOptions options, @Nullable LoadTarget target) {
        this.sample = sample;
        this.rows = sample.filledRows().stream()
                .filter(row -> row.filled() > 0 || row.line() == 0)
                .limit(options.skip() == null ? MAX_TITLE_ROWS : 1)
                .toList();
        this.options = options;
        this.target = target;
    }

    /** Throws a {@link BadRecord} if a line could be a header or a row. */
    public @Nullable Line detect() {
        if (rows.isEmpty() || options.header() == Header.ABSENT) {
            return null;
        }
        Titles titles = new Titles(sample, rows);
        if (target != null) {
            List<String> names = target.names();
            for (Line row : rows) {
                boolean first = rows.stream()
                        .takeWhile(above -> above.line() < row.line())
                        .allMatch(Line::startsComment);
                if (namesColumns(sample, row, names)
                        && (first || new ColumnMatch(row.cells(), names).knownCount() > 1)) {
                    titles.refuseDataAbove(row);
                    return row;
                }
            }
            if (!options.header().isPresent()) {
                return headerOfOtherNames(titles, target);
            }
        }
        Line first = titles.firstOfTable(row -> headsTypedColumn(sample, row) || namesYears(row), !options.padsRows());
        if (options.header().isPresent()) {
            return first;
        }
        if (first.equals(rows.get(0)) && !isHeader(first)) {
            return null;
        }
        refuseSecondLine(first);
        return first;
    }

    /** Units or more names under a header would be loaded as a row, and make columns of numbers text. */
    private void refuseSecondLine(Line header) {
        List<Line> lines = sample.from(header).filledRows();
        if (lines.size() < 4) {
            return;
        }
        Line second = lines.get(1);
        boolean overValues = IntStream.range(0, second.width())
                .anyMatch(field -> Sample.isLabel(second.cell(field))
                        && sample.below(second, field).isAllTyped());
        if (overValues
                && second.width() == header.width()
                && !second.hasTypedCell()
                && !second.isRule()
                && !second.startsComment()
                && !second.cells().equals(header.cells())) {
            throw second.doubt(
                    "could be a row or part of the header; use HEADER true for a row, SKIP %d for the names, or SKIP %d with HEADER false"
                            .formatted(skipped(second.line()), skipped(second.nextLine())));
        }
    }

    /** The value of {@code SKIP} that drops the lines before one. */
    private int skipped(int line) {
        return line + Objects.requireNonNullElse(options.skip(), 0);
    }

    /** A header that names few of a table's columns or none, so that only its words tell it from a row. */
    private @Nullable Line headerOfOtherNames(Titles titles, LoadTarget table) {
        Line first = titles.firstOfTable(row -> cannotBeLoaded(row, table), false);
        if (cannotBeLoaded(first, table)) {
            return first;
        }
        boolean onlyText = IntStream.range(0, table.columns().size())
                .allMatch(field -> table.columns().get(field).type().kind().isText()
                        || first.cell(field).isEmpty());
        boolean couldBeNames = onlyText
                ? !first.hasTypedCell()
                        && first.cells().stream()
                                .skip(first.width() > 1 ? 1 : 0)
                                .limit(table.columns().size() - 1L)
                                .allMatch(Sample::isLabel)
                : namesYears(first) && Sample.isLabel(first.cell(0));
        if (namesOneInPlace(first, table.names())
                || (couldBeNames && first.width() >= table.columns().size() && !options.namedCsv())) {
            throw headerOrRow(first);
        }
        return null;
    }

    /** Tells whether a row is all labels, and one is the name of its own column. A single letter may be so by chance. */
    private static boolean namesOneInPlace(Line row, List<String> names) {
        return row.width() == names.size()
                && row.cells().stream().allMatch(Sample::isLabel)
                && IntStream.range(0, names.size())
                        .anyMatch(field -> row.cell(field).length() > 1
                                && new ColumnMatch(List.of(row.cell(field)), List.of(names.get(field)))
                                        .namesEveryColumn());
    }

    /** Tells whether a row names all the columns, or else most of its cells are their names and none is a value. */
    public static boolean namesColumns(Sample sample, Line row, List<String> names) {
        ColumnMatch match = new ColumnMatch(row.cells(), names);
        return match.namesEveryColumn()
                || (2 * match.knownCount() > row.filled()
                        && 2 * row.filled() > sample.width()
                        && match.unknownNames().stream().noneMatch(Sample::isTyped));
    }

    /** Tells whether a row is all labels, and one stands over numbers or dates. */
    public static boolean headsTypedColumn(Sample sample, Line row) {
        return IntStream.range(0, row.width())
                        .noneMatch(field -> sample.isShownValue(row, field)
                                && !YEAR.matcher(row.cell(field)).matches())
                && IntStream.range(0, row.width())
                        .anyMatch(field -> Sample.isLabel(row.cell(field))
                                && sample.below(row, field).isMostlyTyped());
    }

    private boolean isHeader(Line row) {
        List<Integer> overTyped = IntStream.range(0, row.width())
                .filter(field -> sample.below(row, field).isMostlyTyped())
                .boxed()
                .toList();
        if (IntStream.range(0, row.width()).noneMatch(field -> sample.isValue(row, field))) {
            // An unnamed first column of numbers is a data frame's index.
            return overTyped.stream()
                            .allMatch(field -> field == 0 && row.cell(0).isEmpty())
                    || overTyped.stream()
                            .anyMatch(field -> !row.cell(field).isEmpty() && !Spellings.meansNoValue(row.cell(field)));
        }
        if (headsTypedColumn(sample, row) || namesYears(row) || namesDays(row)) {
            return true;
        }
        boolean labelOverValues = overTyped.stream()
                .anyMatch(field -> Sample.isLabel(row.cell(field))
                        && row.cell(field).chars().allMatch(c -> Character.isLetter(c) || c == '_' || c == ' '));
        boolean onlyLetters = row.cells().stream().anyMatch(Sample::isLabel)
                && IntStream.range(0, row.width())
                        .filter(field -> sample.isValue(row, field))
                        .allMatch(field -> row.cell(field).length() == 1 && !sample.isShownValue(row, field));
        if (labelOverValues || onlyLetters || (isOneYear(row) && overTyped.size() == 1)) {
            throw headerOrRow(row);
        }
        return false;
    }

    /** Tells whether the numbers of a row are years at even steps, over values that are not all years. */
    private boolean namesYears(Line row) {
        List<String> typed = row.cells().stream().filter(Sample::isTyped).toList();
        if (typed.size() < 2 || !typed.stream().allMatch(YEAR.asMatchPredicate()) || yearsBelow(row)) {
            return false;
        }
        Set<Integer> steps = IntStream.range(1, typed.size())
                .mapToObj(i -> Integer.parseInt(typed.get(i)) - Integer.parseInt(typed.get(i - 1)))
                .collect(Collectors.toSet());
        return steps.stream().allMatch(step -> step > 0 && step <= 10)
                || steps.stream().allMatch(step -> step < 0 && step >= -10);
    }

    private boolean isOneYear(Line row) {
        return Sample.isLabel(row.cell(0))
                && row.cells().stream().filter(Sample::isTyped).allMatch(YEAR.asMatchPredicate())
                && !yearsBelow(row);
    }

    private boolean yearsBelow(Line row) {
        List<String> below = sample.filledRows().stream()
                .filter(later -> later.line() > row.line())
                .flatMap(later -> IntStream.range(0, row.width())
                        .filter(field -> YEAR.matcher(row.cell(field)).matches())
                        .mapToObj(later::cell))
                .toList();
        return 2 * below.stream().filter(YEAR.asMatchPredicate()).count() > below.size();
    }

    /** Tells whether the values of a row are all dates, over columns of numbers. */
    private boolean namesDays(Line row) {
        return IntStream.range(0, row.width())
                .filter(field -> Sample.isTyped(row.cell(field)))
                .allMatch(field -> {
                    ColumnProfile below = sample.below(row, field);
                    return ColumnProfile.of(List.of(row.cell(field))).hasDates()
                            && below.isMostlyTyped()
                            && !below.hasDates();
                });
    }

    /** Tells whether a row has a word wherever the table wants a number or a date, and no value anywhere. */
    private static boolean cannotBeLoaded(Line row, LoadTarget target) {
        List<String> overTyped = IntStream.range(0, target.columns().size())
                .filter(field -> {
                    TypeKind kind = target.columns().get(field).type().kind();
                    return !kind.isText()
                            && kind != TypeKind.VARBINARY
                            && kind != TypeKind.BOOLEAN
                            && kind != TypeKind.UUID;
                })
                .mapToObj(row::cell)
                .toList();
        boolean namesOne = new ColumnMatch(row.cells(), target.names()).knownCount() > 0;
        return !overTyped.isEmpty()
                && !row.hasTypedCell()
                && overTyped.stream()
                        .allMatch(cell -> Sample.isLabel(cell)
                                && Character.isLetter(cell.codePointAt(0))
                                && !cell.equalsIgnoreCase("epoch"))
                && (namesOne
                        || (row.width() > 1
                                && overTyped.stream()
                                        .anyMatch(cell -> cell.chars().noneMatch(Character::isDigit))));
    }

    private BadRecord headerOrRow(Line row) {
        return row.doubt(
                "could be a header or a row; use HEADER false for a row, and for a header HEADER true, or SKIP %d with HEADER false"
                        .formatted(skipped(row.nextLine())));
    }
}
