package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Rows;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A line of the file, read as the names of columns. */
final class HeaderMatch {
    private static final int UNKNOWN = -1;

    private final RecordScanner line;
    private final List<FileColumn> columns;
    /** The column that each field names, no column twice. */
    private final int[] named;

    HeaderMatch(RecordScanner line, List<FileColumn> columns) {
        this.line = line;
        this.columns = columns;
        named = new int[line.fieldCount() - (line.fieldCount() > columns.size() && line.endsWithDelimiter() ? 1 : 0)];
        Arrays.fill(named, UNKNOWN);
        match(name -> name.strip().toLowerCase(Locale.ROOT));
        match(HeaderMatch::withoutSeparators);
    }

    private static String withoutSeparators(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\h_-]", "");
    }

    private void match(UnaryOperator<String> spelling) {
        Map<String, Integer> free = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            free.putIfAbsent(spelling.apply(columns.get(column).name()), column);
        }
        free.values().removeAll(Arrays.stream(named).boxed().collect(Collectors.toSet()));
        for (int field = 0; field < named.length; field++) {
            if (named[field] == UNKNOWN) {
                named[field] = Objects.requireNonNullElse(free.remove(spelling.apply(line.text(field))), UNKNOWN);
            }
        }
    }

    private long knownCount() {
        return Arrays.stream(named).filter(column -> column != UNKNOWN).count();
    }

    boolean namesEveryColumn() {
        return knownCount() == columns.size();
    }

    boolean namesMostColumns() {
        return 2 * knownCount() > columns.size();
    }

    /**
     * The column of each field: by name when every column is named, otherwise by position. A header that knows some
     * names but has them elsewhere could mean either, so it is refused unless the user listed the columns.
     */
    int[] columnOfField(boolean columnsListed, CsvOptions options) {
        if (named.length != columns.size()) {
            throw fault("the header %s has %d %s, not %d%s"
                    .formatted(
                            BadRecord.show(line.firstLine()),
                            named.length,
                            named.length == 1 ? "field" : "fields",
                            columns.size(),
                            adviceForWidth(options)));
        }
        if (namesEveryColumn()) {
            return named.clone();
        }
        boolean moved =
                IntStream.range(0, named.length).anyMatch(field -> named[field] != UNKNOWN && named[field] != field);
        if (moved && !columnsListed) {
            throw fault(("the header has its own order, and %s is no column's name; rename it, or list the columns"
                            + " in the file's order: COPY table (columns) FROM")
                    .formatted(BadRecord.show(firstUnknownName())));
        }
        return Rows.range(0, named.length);
    }

    private String adviceForWidth(CsvOptions options) {
        if (knownCount() == 0) {
            String advice = named.length < columns.size() ? Advice.forFieldCount(line, columns.size(), options) : "";
            return advice.isEmpty()
                    ? "; it names no column, so check DELIMITER and remove any lines above the real header"
                    : advice;
        }
        if (named.length > columns.size()) {
            return "; no column is left for " + BadRecord.show(firstUnknownName());
        }
        int missing = IntStream.range(0, columns.size())
                .filter(column -> Arrays.stream(named).noneMatch(each -> each == column))
                .findFirst()
                .orElseThrow();
        return "; it lacks %s, so list the columns that it has: COPY table (columns) FROM"
                .formatted(columns.get(missing).name());
    }

    private String firstUnknownName() {
        return line.text(IntStream.range(0, named.length)
                .filter(field -> named[field] == UNKNOWN)
                .findFirst()
                .orElseThrow());
    }

    private BadRecord fault(String problem) {
        return line.fault(SqlState.BAD_FILE_FORMAT, BadRecord.NO_FIELD, problem);
    }
}
