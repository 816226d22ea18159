package dev.asterism.planner.parser;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.planner.syntax.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The words that mean something in one clause of a definition alone. They are no keywords, so the grammar knows them by their text. */
final class DefinitionWords {
    private DefinitionWords() {}

    static boolean is(Token token, String... words) {
        return Arrays.stream(words).anyMatch(word -> word.equalsIgnoreCase(token.image));
    }

    /** Adds to what {@code LIKE} copies, or takes from it. The token names one part, or is ALL. */
    static void include(Set<TableElement.Like.Part> parts, boolean included, Token word) throws ParseException {
        List<TableElement.Like.Part> named = Arrays.stream(TableElement.Like.Part.values())
                .filter(part -> is(word, "ALL", part.name()))
                .toList();
        GrammarBase.expect(!named.isEmpty() || is(word, "STATISTICS", "STORAGE", "COMPRESSION"));
        named.forEach(included ? parts::add : parts::remove);
    }

    /** Any other parameter of a table or an index is about PostgreSQL's pages or their upkeep. */
    static void requireHarmlessParameter(Token name, String value) {
        if (is(name, "OIDS") && !value.matches("(?i)false|off|0")) {
            throw GrammarBase.unsupported("a table with OIDS", name);
        }
    }

    /** The text of a setting that lists schemas. */
    static String schemaList(List<String> names) {
        return names.stream()
                .map(name -> name.matches("\\w+") ? name : Names.quote(name))
                .collect(Collectors.joining(", "));
    }

    /** The mode is in capitals. */
    static Statement lock(List<QualifiedName> tables, String mode) throws ParseException {
        return switch (mode) {
            case "ACCESS SHARE", "ROW SHARE", "ROW EXCLUSIVE", "SHARE UPDATE EXCLUSIVE" ->
                new Statement.Harmless(Statement.HarmlessVerb.LOCK_TABLE, Statement.ObjectKind.TABLE, tables);
            case "SHARE" -> new Statement.LockTable(tables, false);
            case "SHARE ROW EXCLUSIVE", "EXCLUSIVE", "ACCESS EXCLUSIVE" -> new Statement.LockTable(tables, true);
            default -> throw new ParseException();
        };
    }
}
