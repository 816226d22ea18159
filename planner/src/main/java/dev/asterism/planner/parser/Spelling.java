package dev.asterism.planner.parser;

import dev.asterism.executor.scalar.text.Texts;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.Names;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names as text, in the statements that we print and in the strings that stand for names. */
public final class Spelling {
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Set<String> RESERVED = Set.copyOf(Keywords.reserved());

    private Spelling() {}

    /** A name, in quotes unless it is a plain word in lower case. */
    public static String of(String name) {
        return PLAIN.matcher(name).matches() && !RESERVED.contains(name.toUpperCase(Locale.ROOT))
                ? name
                : Names.quote(name);
    }

    /** A name, in quotes if either we or PostgreSQL need them. */
    public static String forPostgresql(String name) {
        return of(name).equals(name) ? Texts.quoteIdentifier(name) : of(name);
    }

    public static String of(Identified named) {
        return of(named.schema()) + "." + of(named.name());
    }

    public static String list(List<String> names) {
        return names.stream().map(Spelling::of).collect(Collectors.joining(", "));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The names in a text, each of which may be quoted. A separator within quotes is part of its name. */
    public static List<String> split(String text, char separator) {
        List<String> names = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || (text.charAt(at) == separator && !quoted)) {
                String name = text.substring(start, at).strip();
                boolean inQuotes = name.length() > 1 && name.startsWith("\"") && name.endsWith("\"");
                names.add(inQuotes ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name);
                start = at + 1;
            } else if (text.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return names;
    }

    /** Reads a string such as {@code 'sales.ticket'}. */
    public static QualifiedName qualified(String text) {
        List<String> parts = split(text, '.');
        int count = parts.size();
        if (parts.contains("") || count > 3 || (count == 3 && !Names.same(parts.get(0), Names.CATALOG))) {
            throw new AsterismException(SqlState.INVALID_NAME, ValueParser.quote(text) + " is not a name");
        }
        return new QualifiedName(count == 1 ? null : parts.get(count - 2), parts.get(count - 1));
    }
}
