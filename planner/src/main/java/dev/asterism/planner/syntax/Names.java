package dev.asterism.planner.syntax;

import dev.asterism.planner.statement.QualifiedName;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;

/** The rules of names. */
public final class Names {
    /** The name of the one catalog. */
    public static final String CATALOG = "asterism";

    private Names() {}

    /** Reads {@code [[catalog.]schema.]name}. */
    public static QualifiedName relation(SqlIdentifier identifier) {
        List<String> parts = identifier.names;
        int count = parts.size();
        if (count > 3 || identifier.isStar()) {
            throw Problems.syntax("improper name " + identifier, identifier);
        }
        if (count == 3 && !parts.get(0).equalsIgnoreCase(CATALOG)) {
            throw Problems.unsupported("a reference to another catalog", identifier);
        }
        return new QualifiedName(count == 1 ? null : parts.get(count - 2), parts.get(count - 1));
    }

    /** The last part of a name, without what qualifies it. */
    public static String last(SqlIdentifier name) {
        return name.names.get(name.names.size() - 1);
    }

    /** A name as SQL text, whatever it holds. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Names keep their case and match without regard to it. */
    public static boolean same(String first, String second) {
        return first.equalsIgnoreCase(second);
    }

    /** A form in which two names are equal exactly when they are the {@link #same}. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        name.codePoints().forEach(point -> key.appendCodePoint(Character.toLowerCase(Character.toUpperCase(point))));
        return key.toString();
    }
}
