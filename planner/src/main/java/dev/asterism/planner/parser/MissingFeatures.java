package dev.asterism.planner.parser;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the statements of PostgreSQL's that Asterism lacks, so that they are refused and not called syntax errors. */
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

    private MissingFeatures() {}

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
