package dev.asterism.planner.parser;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the statements of PostgreSQL's that Asterism lacks, so that they are refused and not called syntax errors. */
final class MissingFeatures {
    private static final Set<String> STATEMENTS = Set.of(
            "GRANT",
            "REVOKE",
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
            "REFRESH",
            "DISCARD");
    private static final Set<String> OBJECTS = Set.of(
            "SEQUENCE",
            "FUNCTION",
            "PROCEDURE",
            "TRIGGER",
            "TYPE",
            "DOMAIN",
            "ROLE",
            "USER",
            "DATABASE",
            "EXTENSION",
            "RULE",
            "POLICY",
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

    private MissingFeatures() {}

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
