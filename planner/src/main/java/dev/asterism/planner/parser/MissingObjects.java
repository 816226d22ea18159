package dev.asterism.planner.parser;

import java.util.List;
import java.util.Locale;

/** The kinds of objects that PostgreSQL has and Asterism lacks. A statement about one is refused by its first words. */
final class MissingObjects implements GrammarConstants {
    private static final List<String> KINDS = List.of(
            "ACCESS METHOD",
            "AGGREGATE",
            "CAST",
            "COLLATION",
            "CONVERSION",
            "EVENT TRIGGER",
            "EXTENSION",
            "FOREIGN DATA WRAPPER",
            "FOREIGN TABLE",
            "LANGUAGE",
            "LARGE OBJECT",
            "OPERATOR CLASS",
            "OPERATOR FAMILY",
            "OPERATOR",
            "PROCEDURE",
            "PUBLICATION",
            "RULE",
            "SERVER",
            "STATISTICS",
            "SUBSCRIPTION",
            "SYSTEM",
            "TABLESPACE",
            "TEXT SEARCH",
            "TRANSFORM",
            "TRIGGER",
            "USER MAPPING FOR",
            "USER MAPPING IF");

    private MissingObjects() {}

    static void refuse(Token first, Lexer lexer) {
        if (first.kind != CREATE && first.kind != ALTER && first.kind != DROP && first.kind != COMMENT) {
            return;
        }
        Token next = lexer.after(first);
        while (DefinitionWords.is(next, "ON", "OR", "REPLACE", "TRUSTED", "PROCEDURAL", "CONSTRAINT", "DEFAULT")) {
            if (first.kind == COMMENT && next.kind == CONSTRAINT) {
                return;
            }
            next = lexer.after(next);
        }
        for (String kind : KINDS) {
            if (spells(kind, next, lexer)) {
                String verb = first.kind == COMMENT ? "COMMENT ON" : first.image.toUpperCase(Locale.ROOT);
                throw GrammarBase.unsupported(verb + " " + kind.replaceFirst(" (FOR|IF)$", ""), next);
            }
        }
    }

    private static boolean spells(String words, Token first, Lexer lexer) {
        int space = words.indexOf(' ');
        return space < 0
                ? DefinitionWords.is(first, words)
                : DefinitionWords.is(first, words.substring(0, space))
                        && spells(words.substring(space + 1), lexer.after(first), lexer);
    }
}
