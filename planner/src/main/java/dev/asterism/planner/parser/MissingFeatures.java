package dev.asterism.planner.parser;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the statements and clauses of PostgreSQL's that Asterism lacks, so that they are refused and not called syntax errors. */
final class MissingFeatures {
    private static final Set<String> STATEMENTS = Set.of(
            "ANALYZE",
            "CALL",
            "DO",
            "PREPARE",
            "EXECUTE",
            "DEALLOCATE",
            "DECLARE",
            "FETCH",
            "MOVE",
            "CLOSE",
            "LOCK",
            "LISTEN",
            "UNLISTEN",
            "NOTIFY",
            "REINDEX",
            "CLUSTER",
            "DISCARD");
    private static final Set<String> OBJECTS = Set.of(
            "SEQUENCE",
            "FUNCTION",
            "PROCEDURE",
            "TRIGGER",
            "TYPE",
            "DOMAIN",
            "DATABASE",
            "EXTENSION",
            "RULE",
            "AGGREGATE",
            "OPERATOR",
            "COLLATION",
            "STATISTICS",
            "TABLESPACE",
            "SERVER",
            "SCHEMA",
            "INDEX",
            "VIEW",
            "CONSTRAINT");

    /** By the last token that parsed and the one that did not; an empty first token stands for any. */
    private static final Map<String, String> CLAUSES = Map.ofEntries(
            Map.entry(" =>", "an argument given by name"),
            Map.entry(") SEARCH", "SEARCH in a recursive query"),
            Map.entry(") CYCLE", "CYCLE in a recursive query"),
            Map.entry(") INCLUDE", "INCLUDE in an index"),
            Map.entry(") INHERITS", "inheritance"),
            Map.entry("IS NORMALIZED", "IS NORMALIZED"),
            Map.entry("EXPLAIN VERBOSE", "EXPLAIN VERBOSE"),
            Map.entry("ANALYZE VERBOSE", "VERBOSE"),
            Map.entry("COMMIT AND", "COMMIT AND CHAIN"),
            Map.entry("ROLLBACK AND", "ROLLBACK AND CHAIN"),
            Map.entry(" OWNER", "OWNER TO beside other actions"),
            Map.entry(" TABLESPACE", "a tablespace"));

    private MissingFeatures() {}

    /** The name of the clause at which parsing stopped; null if it is not a missing one. */
    static @Nullable String clause(Token last, Token unexpected) {
        if (Intervals.isUnit(unexpected) && "interval".equalsIgnoreCase(last.image)) {
            return "a column of type INTERVAL with fields";
        }
        String next = " " + unexpected.image.toUpperCase(Locale.ROOT);
        return CLAUSES.getOrDefault(String.valueOf(last.image).toUpperCase(Locale.ROOT) + next, CLAUSES.get(next));
    }

    /** The name of the statement that starts with a token; null if it is not a missing one. */
    static @Nullable String statement(Token first) {
        String verb = first.image.toUpperCase(Locale.ROOT);

        return STATEMENTS.contains(verb) ? verb : null;
    }

    /** The kind of object that a word starts, after {@code CREATE}, {@code ALTER}, {@code DROP} or {@code COMMENT ON}. */
    static @Nullable String objectKind(String word) {
        String kind = word.toUpperCase(Locale.ROOT);
        return switch (kind) {
            case "MATERIALIZED", "RECURSIVE" -> kind + " VIEW";
            case "UNLOGGED", "FOREIGN" -> kind + " TABLE";
            default -> OBJECTS.contains(kind) ? kind : null;
        };
    }
}
