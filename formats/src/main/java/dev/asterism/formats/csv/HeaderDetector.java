package dev.asterism.formats.csv;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.formats.spelling.Spellings;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the row of a sample that names the columns. The rows above it are titles; without one, every row is data. */
final class HeaderDetector {
    private static final int MAX_TITLE_ROWS = 30;
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

    private final Sample sample;
    private final List<Sample.Row> rows;
    private final CsvOptions options;
    private final @Nullable LoadTarget target;
    /** How many fields have a value in some row of the usual width. */
    private final int usedFields;

    HeaderDetector(Sample sample, CsvOptions options, @Nullable LoadTarget target) {
        this.sample = sample;
        this.rows = sample.filledRows().stream()
                .filter(row -> row.filled() > 0 || row.line() == 0)
                .limit(options.skip() == null ? MAX_TITLE_ROWS : 1)
                .toList();
        this.options = options;
        this.target = target;
        this.usedFields = (int) IntStream.range(0, sample.width())
                .filter(field -> sample.rows().stream()
                        .anyMatch(row -> row.width() == sample.width()
                                && !row.cell(field).isEmpty()))
                .count();
    }

    Sample.@Nullable Row detect() {
        if (rows.isEmpty() || Boolean.FALSE.equals(options.header())) {
            return null;
        }
        if (target != null) {
            List<String> names = target.names();
            for (Sample.Row row : sample.width() == 1 && names.size() == 1 ? rows.subList(0, 1) : rows) {
                boolean first = row.equals(rows.get(0));
                if (namesColumns(sample, row, names)
                        && (first || new ColumnMatch(row.cells(), names).knownCount() > 1)) {
                    refuseDataAbove(row);
                    return row;
                }
            }
        }
        Sample.Row belowTitles = belowTitles();
        if (belowTitles != null
                && (target == null || options.header() != null || cannotBeLoaded(belowTitles, target))) {
            return belowTitles;
        }
        Sample.Row first = rows.get(0);
        if (options.header() != null) {
            return first;
        }
        if (target == null ? isHeader(first) : cannotBeLoaded(first, target)) {
            return first;
        }
        if (target != null && namesOneInPlace(first, target.names())) {
            throw headerOrRow(first);
        }
        return null;
    }

    /** Tells whether a row is all labels, and one is the name of its own column. A single letter may be so by chance. */
    private static boolean namesOneInPlace(Sample.Row row, List<String> names) {
        return row.width() == names.size()
                && row.cells().stream().allMatch(Sample::isLabel)
                && IntStream.range(0, names.size())
                        .anyMatch(field -> row.cell(field).length() > 1
                                && new ColumnMatch(List.of(row.cell(field)), List.of(names.get(field)))
                                        .namesEveryColumn());
    }

    /** Tells whether a row names all the columns, or else most of its cells are their names and none is a value. */
    static boolean namesColumns(Sample sample, Sample.Row row, List<String> names) {
        ColumnMatch match = new ColumnMatch(row.cells(), names);
        return match.namesEveryColumn()
                || (2 * match.knownCount() > row.filled()
                        && 2 * row.filled() > sample.width()
                        && match.unknownNames().stream().noneMatch(Sample::isTyped));
    }

    /** Tells whether a row is all labels, and one stands over numbers or dates. */
    static boolean headsTypedColumn(Sample sample, Sample.Row row) {
        return IntStream.range(0, row.width())
                        .noneMatch(field -> sample.isValue(row, field)
                                && !YEAR.matcher(row.cell(field)).matches())
                && IntStream.range(0, row.width())
                        .anyMatch(field -> Sample.isLabel(row.cell(field))
                                && sample.below(row, field).isMostlyTyped());
    }

    private void refuseDataAbove(Sample.Row header) {
        int place = rows.indexOf(header);
        if (place > 0 && !followsBlank(header)) {
            Sample.Row above = rows.get(place - 1);
            if (above.width() == header.width()
                    && isDense(above)
                    && above.cells().stream().anyMatch(Sample::isTyped)) {
                throw secondHeader(header);
            }
        }
    }

    /** The header, if it is not the first row. Titles are narrower than the table, and never the only text above it. */
    private Sample.@Nullable Row belowTitles() {
        Sample.Row found = null;
        boolean narrow = true;
        boolean sparse = true;
        for (int place = 1; place < rows.size() && found == null; place++) {
            Sample.Row above = rows.get(place - 1);
            Sample.Row row = rows.get(place);
            narrow &= above.filled() < usedFields
                    && !(isDense(above)
                            && headsTypedColumn(sample, above)
                            && above.width() == sample.width()
                            && above.filled() > 2);
            sparse &= !isDense(above)
                    || isComment(above, row)
                    || (above.width() != sample.width() && headsTypedColumn(sample, row));
            if (!isDense(row) || row.width() < sample.width() - 1 || !(followsBlank(row) || sparse)) {
                continue;
            }
            boolean typed = headsTypedColumn(sample, row) || namesYears(row);
            boolean labels =
                    row.filled() >= usedFields - 1 && row.cells().stream().noneMatch(Sample::isTyped);
            boolean titled = followsBlank(row)
                    || (!rows.get(0).cell(0).isEmpty()
                            && !Sample.isTyped(rows.get(0).cell(0)));
            if (sparse || narrow) {
                boolean last = row.filled() == usedFields || !narrowBlockGoesOn(place);
                found = last && (typed || (labels && titled)) ? row : null;
                if (found != null && !typed && target == null && fitsTable(above)) {
                    throw secondHeader(row);
                }
            } else if (typed
                    && target == null
                    && options.skip() == null
                    && row.filled() == usedFields
                    && usedFields > 1) {
                throw secondHeader(row);
            }
        }
        return found;
    }

    /** Tells whether a blank row, and a wider row, follow before the table widens. */
    private boolean narrowBlockGoesOn(int place) {
        return rows.stream()
                .skip(place + 1L)
                .filter(row -> row.filled() == usedFields)
                .findFirst()
                .filter(row -> followsBlank(row) && row.cells().stream().noneMatch(Sample::isTyped))
                .isPresent();
    }

    /** Tells whether a row is one of several comments. A header may start with {@code #} too, but values follow it. */
    private static boolean isComment(Sample.Row row, Sample.Row next) {
        return row.text().startsWith("# ") && next.text().startsWith("#");
    }

    /** Among rows of text, such a one could as well be data as a title. */
    private boolean fitsTable(Sample.Row row) {
        return row.width() == sample.width() && isDense(row);
    }

    private boolean isDense(Sample.Row row) {
        return 2 * row.filled() > usedFields;
    }

    private boolean followsBlank(Sample.Row row) {
        int place = sample.rows().indexOf(row);
        return place > 0 && sample.rows().get(place - 1).filled() == 0;
    }

    private boolean isHeader(Sample.Row row) {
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
        if (labelOverValues || (isOneYear(row) && overTyped.size() == 1)) {
            throw headerOrRow(row);
        }
        return false;
    }

    /** Tells whether the numbers of a row are years at even steps, over values that are not all years. */
    private boolean namesYears(Sample.Row row) {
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

    private boolean isOneYear(Sample.Row row) {
        return Sample.isLabel(row.cell(0))
                && row.cells().stream().filter(Sample::isTyped).allMatch(YEAR.asMatchPredicate())
                && !yearsBelow(row);
    }

    private boolean yearsBelow(Sample.Row row) {
        List<String> below = sample.filledRows().stream()
                .filter(later -> later.line() > row.line())
                .flatMap(later -> IntStream.range(0, row.width())
                        .filter(field -> YEAR.matcher(row.cell(field)).matches())
                        .mapToObj(later::cell))
                .toList();
        return 2 * below.stream().filter(YEAR.asMatchPredicate()).count() > below.size();
    }

    /** Tells whether the values of a row are all dates, over columns of numbers. */
    private boolean namesDays(Sample.Row row) {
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
    private static boolean cannotBeLoaded(Sample.Row row, LoadTarget target) {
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
                && row.cells().stream().noneMatch(Sample::isTyped)
                && overTyped.stream()
                        .allMatch(cell -> Sample.isLabel(cell)
                                && Character.isLetter(cell.codePointAt(0))
                                && !cell.equalsIgnoreCase("epoch"))
                && (namesOne
                        || (row.width() > 1
                                && overTyped.stream()
                                        .anyMatch(cell -> cell.chars().noneMatch(Character::isDigit))));
    }

    private static BadRecord headerOrRow(Sample.Row row) {
        return fault(row, "could be a header or a row; use HEADER true or HEADER false");
    }

    private static BadRecord secondHeader(Sample.Row row) {
        return fault(
                row,
                "looks like a header, but so do rows above it; use SKIP %d if it is, or SKIP 0 if not"
                        .formatted(row.line()));
    }

    private static BadRecord fault(Sample.Row row, String problem) {
        return new BadRecord(
                SqlState.BAD_FILE_FORMAT, row.line(), BadRecord.NO_FIELD, BadRecord.show(row.text()) + " " + problem);
    }
}
