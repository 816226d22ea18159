package dev.asterism.formats.file;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names in a file, set against those of the columns that it is to fill. */
public final class ColumnMatch {
    /** In place of a column, for a field that has none. */
    public static final int NO_COLUMN = -1;

    private static final Pattern SEPARATORS = Pattern.compile("[\\h\\v_-]");

    private final List<String> names;
    private final List<String> columns;
    /** The column that each field names, no column twice. */
    private final int[] named;

    public ColumnMatch(List<String> names, List<String> columns) {
        this.names = names;
        this.columns = columns;
        named = new int[names.size()];
        Arrays.fill(named, NO_COLUMN);
        match(name -> name.strip().toLowerCase(Locale.ROOT));
        match(ColumnMatch::withoutSeparators);
    }

    /** Names for the columns of a new table: none empty, and none twice. */
    public static List<String> distinctNames(List<String> names) {
        Set<String> written =
                names.stream().map(name -> Catalog.fold(name.strip())).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        Map<String, Integer> lastSuffix = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String base = name.isBlank() ? "column" + (distinct.size() + 1) : name.strip();
            String chosen = base;
            boolean own = !name.isBlank();
            while (taken.contains(Catalog.fold(chosen)) || (!own && written.contains(Catalog.fold(chosen)))) {
                chosen = base + "_" + (1 + lastSuffix.merge(Catalog.fold(base), 1, Integer::sum));
                own = false;
            }
            taken.add(Catalog.fold(chosen));
            distinct.add(chosen);
        }
        return distinct;
    }

    private static String withoutSeparators(String name) {
        return SEPARATORS
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))
                .replaceAll("");
    }

    private void match(UnaryOperator<String> spelling) {
        Set<Integer> taken = Arrays.stream(named).boxed().collect(Collectors.toSet());
        Map<String, Integer> free = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            if (!taken.contains(column)) {
                free.putIfAbsent(spelling.apply(columns.get(column)), column);
            }
        }
        for (int field = 0; field < named.length; field++) {
            if (named[field] == NO_COLUMN) {
                named[field] = Objects.requireNonNullElse(free.remove(spelling.apply(names.get(field))), NO_COLUMN);
            }
        }
    }

    public int knownCount() {
        return (int) Arrays.stream(named).filter(column -> column != NO_COLUMN).count();
    }

    public boolean namesEveryColumn() {
        return knownCount() == columns.size();
    }

    /** The names that are no column's. */
    public List<String> unknownNames() {
        return IntStream.range(0, named.length)
                .filter(field -> named[field] == NO_COLUMN && !names.get(field).isBlank())
                .mapToObj(names::get)
                .toList();
    }

    /**
     * The column of each field. Fields go by name when that leaves over only fields or only columns. Otherwise a name
     * may be misspelled, so they go by position, if there are as many and nothing speaks against their order.
     *
     * @param listed whether the user listed the columns, so that all are needed and their order is the file's
     */
    public int[] columnOfField(boolean listed) {
        if (namesEveryColumn() || (!listed && knownCount() > 0 && lastNamed() + 1 == knownCount())) {
            return named.clone();
        }
        if (lastNamed() >= columns.size() || names.size() < columns.size()) {
            throw mismatch("there are names for %d %s, not %d%s"
                    .formatted(lastNamed() + 1, lastNamed() == 0 ? "column" : "columns", columns.size(), lack()));
        }
        boolean moved =
                IntStream.range(0, named.length).anyMatch(field -> named[field] != NO_COLUMN && named[field] != field);
        if (moved && !listed) {
            throw mismatch("the file has its own order of columns" + lack());
        }
        return IntStream.range(0, named.length)
                .map(field -> field < columns.size() ? field : NO_COLUMN)
                .toArray();
    }

    /** Says which named fields were left out, or went to a column of another name. */
    public Optional<String> describe(List<Integer> columnOfField) {
        List<String> changes = new ArrayList<>();
        for (int field = 0; field < named.length; field++) {
            int column = columnOfField.get(field);
            String name = ValueParser.quote(names.get(field));
            if (column >= 0 && column != named[field]) {
                changes.add(name + " went to " + columns.get(column) + " by position");
            } else if (column < 0 && !names.get(field).isBlank()) {
                changes.add(name + " was left out, since no column has that name");
            }
        }
        return changes.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", changes));
    }

    private int lastNamed() {
        int last = names.size() - 1;
        while (last >= 0 && names.get(last).isBlank()) {
            last--;
        }
        return last;
    }

    private String lack() {
        Set<Integer> taken = Arrays.stream(named).boxed().collect(Collectors.toSet());
        String missing = columns.get(IntStream.range(0, columns.size())
                .filter(column -> !taken.contains(column))
                .findFirst()
                .orElseThrow());
        List<String> unknown = unknownNames();
        return unknown.isEmpty()
                ? "; it lacks " + missing
                : "; it lacks %s, and %s is no column's name; rename it, or list the columns in the file's order: COPY table (columns) FROM"
                        .formatted(missing, ValueParser.quote(unknown.get(0)));
    }

    private static AsterismException mismatch(String problem) {
        return new AsterismException(SqlState.BAD_FILE_FORMAT, problem);
    }
}
