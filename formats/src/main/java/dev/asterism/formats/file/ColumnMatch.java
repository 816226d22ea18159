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
        match(String::strip);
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
        for (int field = 0; field < named.length && !free.isEmpty(); field++) {
            if (named[field] == NO_COLUMN) {
                named[field] = Objects.requireNonNullElse(free.remove(spelling.apply(names.get(field))), NO_COLUMN);
            }
        }
    }

    /** The column that has a field's name, or {@link #NO_COLUMN}. */
    public int columnNamedBy(int field) {
        return named[field];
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
     * The column of each field, by its name alone. Either fields or columns may be left over, but not both, since then a
     * name may be misspelled.
     *
     * @param listed whether the user listed the columns, so that all are needed
     */
    public int[] columnOfField(boolean listed) {
        List<String> unknown = unknownNames();
        if (namesEveryColumn() || (!listed && knownCount() > 0 && unknown.isEmpty())) {
            return named.clone();
        }
        Set<Integer> taken = Arrays.stream(named).boxed().collect(Collectors.toSet());
        String missing = columns.get(IntStream.range(0, columns.size())
                .filter(column -> !taken.contains(column))
                .findFirst()
                .orElseThrow());
        throw mismatch(
                unknown.isEmpty()
                        ? "it lacks " + missing
                        : "it lacks %s, and %s is no column's name; rename it, or leave %s out with a column list"
                                .formatted(missing, ValueParser.quote(unknown.get(0)), missing));
    }

    /** Says which named fields were left out. */
    public Optional<String> describe(List<Integer> columnOfField) {
        List<String> leftOut = IntStream.range(0, named.length)
                .filter(field ->
                        columnOfField.get(field) < 0 && !names.get(field).isBlank())
                .mapToObj(field -> ValueParser.quote(names.get(field)) + " was left out, since no column has that name")
                .toList();
        return leftOut.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", leftOut));
    }

    private static AsterismException mismatch(String problem) {
        return new AsterismException(SqlState.BAD_FILE_FORMAT, problem);
    }
}
