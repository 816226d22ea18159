package dev.asterism.planner.syntax;

import dev.asterism.storage.catalog.Catalog;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What the comments that begin with a plus sign ask of the optimizer, for a whole statement. No answer depends on them,
 * and words that are no hints of ours are passed over, since they may be meant for another database.
 *
 * @param tables for each hint that was given, the folded names of its tables; none stands for every table
 */
public record Hints(Map<Hints.Kind, Set<String>> tables) {
    public static final Hints NONE = new Hints(Map.of());

    private static final Pattern HINT = Pattern.compile("(\\w++)\\s*+(?:\\(((?:\"[^\"]*+\"|[^)\"])*+)\\))?");
    private static final Pattern NAME = Pattern.compile("(?:\"((?:[^\"]|\"\")*+)\"|([^\\s,.\"]++))(\\s*+\\.)?");

    /** The hints, in pairs of opposites. */
    public enum Kind {
        LOOKUP_JOIN,
        HASH_JOIN,
        INDEX,
        NO_INDEX
    }

    /** Reads the texts of the comments. An alias stands for its table. */
    static Hints of(List<String> comments, SqlNode statement) {
        if (comments.isEmpty()) {
            return NONE;
        }
        Map<String, String> aliases = aliases(statement);
        Map<Kind, Set<String>> tables = new EnumMap<>(Kind.class);
        Matcher hint = HINT.matcher(String.join(" ", comments));
        while (hint.find()) {
            for (Kind kind : Kind.values()) {
                if (kind.name().equalsIgnoreCase(hint.group(1))) {
                    Set<String> named = tables.computeIfAbsent(kind, first -> new TreeSet<>());
                    names(hint.group(2)).forEach(name -> named.add(aliases.getOrDefault(name, name)));
                }
            }
        }
        return new Hints(tables);
    }

    /** Whether a hint holds for a table. One that names the table beats an opposite that does not. */
    public boolean asks(Kind hint, Kind opposite, String table) {
        String name = Catalog.fold(table);
        Set<String> named = tables.get(hint);
        return named != null
                && (named.contains(name) || (named.isEmpty() && !named(opposite).contains(name)));
    }

    public Set<String> named(Kind hint) {
        return tables.getOrDefault(hint, Set.of());
    }

    /** The last part of each name in a list. */
    private static List<String> names(@Nullable String list) {
        List<String> names = new ArrayList<>();
        Matcher part = NAME.matcher(list == null ? "" : list);
        while (part.find()) {
            if (part.group(3) == null) {
                names.add(Catalog.fold(
                        part.group(1) == null ? part.group(2) : part.group(1).replace("\"\"", "\"")));
            }
        }
        return names;
    }

    private static Map<String, String> aliases(SqlNode statement) {
        Map<String, String> aliases = new HashMap<>();
        for (SqlNode item : Trees.tables(statement)) {
            if (item instanceof SqlCall call
                    && call.getKind() == SqlKind.AS
                    && call.operand(0) instanceof SqlIdentifier table
                    && call.operand(1) instanceof SqlIdentifier alias) {
                aliases.put(Catalog.fold(alias.getSimple()), Catalog.fold(Names.last(table)));
            }
        }

        return aliases;
    }
}
