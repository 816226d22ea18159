package dev.asterism.planner.parser;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the statements and clauses of PostgreSQL's that Asterism lacks, so that they are refused and not called syntax errors. */
final class MissingFeatures {
    private static final Set<String> STATEMENTS = Set.of("CALL", "LOAD", "DO", "LISTEN", "UNLISTEN", "NOTIFY");
    private static final Set<String> OBJECTS = Set.of(
            "SEQUENCE",
            "FUNCTION",
            "TYPE",
            "DOMAIN",
            "DATABASE",
            "SCHEMA",
            "INDEX",
            "VIEW",
            "CONSTRAINT",
            "ROUTINE",
            "ROLE",
            "POLICY");

    /** By the last token that parsed and the one that did not; an empty first token stands for any. */
    private static final Map<String, String> CLAUSES = Map.ofEntries(
            Map.entry(" =>", "an argument given by name"),
            Map.entry(") SEARCH", "SEARCH in a recursive query"),
            Map.entry(") CYCLE", "CYCLE in a recursive query"),
            Map.entry(") NO", "NO INHERIT"),
            Map.entry(") PARTITION", "a partitioned table"),
            Map.entry(") USING", "a table access method"),
            Map.entry(" OF", "a table of a type"),
            Map.entry(" COMPRESSION", "COMPRESSION of a column"),
            Map.entry("MATCH PARTIAL", "MATCH PARTIAL"),
            Map.entry("NULL (", "SET NULL of some columns"),
            Map.entry("DEFAULT (", "SET DEFAULT of some columns"),
            Map.entry("COMMIT PREPARED", "COMMIT PREPARED"),
            Map.entry("ROLLBACK PREPARED", "ROLLBACK PREPARED"),
            Map.entry("FORCE QUOTE", "FORCE QUOTE"),
            Map.entry(") INHERITS", "inheritance"),
            Map.entry("IS NORMALIZED", "IS NORMALIZED"),
            Map.entry("EXPLAIN VERBOSE", "EXPLAIN VERBOSE"),
            Map.entry("ANALYZE VERBOSE", "VERBOSE"),
            Map.entry("COMMIT AND", "COMMIT AND CHAIN"),
            Map.entry("ROLLBACK AND", "ROLLBACK AND CHAIN"),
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

        return switch (verb) {
            case "IMPORT" -> "IMPORT FOREIGN SCHEMA";
            case "SECURITY" -> "SECURITY LABEL";
            default -> STATEMENTS.contains(verb) ? verb : null;
        };
    }

    /** The name of an action of {@code ALTER TABLE} that starts with two tokens; null if it is not a missing one. */
    static @Nullable String tableAction(Token first, Token second) {
        if (DefinitionWords.is(first, "INHERIT", "OF", "OPTIONS")) {
            return "ALTER TABLE ... " + first.image.toUpperCase(Locale.ROOT);
        }
        return DefinitionWords.is(first, "ATTACH", "DETACH", "ENABLE", "DISABLE", "NO", "NOT", "SET")
                ? "ALTER TABLE ... " + (first.image + " " + second.image).toUpperCase(Locale.ROOT)
                : null;
    }

    /** The kind of object that a word starts, after {@code CREATE}, {@code ALTER}, {@code DROP} or {@code COMMENT ON}. */
    static @Nullable String objectKind(String word) {
        String kind = word.toUpperCase(Locale.ROOT);
        return switch (kind) {
            case "MATERIALIZED", "RECURSIVE" -> kind + " VIEW";
            default -> OBJECTS.contains(kind) ? kind : null;
        };
    }
}
