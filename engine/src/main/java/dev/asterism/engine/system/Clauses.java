package dev.asterism.engine.system;

import dev.asterism.storage.catalog.ForeignKeyDefinition;

/** The parts of definitions that {@code SHOW CREATE} and the functions of {@code pg_catalog} write alike. */
public final class Clauses {
    private Clauses() {}

    /** An expression, in parentheses if it needs them after {@code DEFAULT}. */
    public static String asDefault(String sql) {
        // Without them, an operator such as IS would be taken for the start of the next clause.
        boolean needsParentheses = sql.replaceAll("'[^']*'", "")
                .matches("(?is)[^(].*\\b(is|isnull|notnull|and|or)\\b.*|not\\b.*|\\(.*[^)]");
        return needsParentheses ? "(" + sql + ")" : sql;
    }

    /** The clauses of a foreign key's actions, each after a space. */
    public static String actions(ForeignKeyDefinition key) {
        return action("UPDATE", key.onUpdate()) + action("DELETE", key.onDelete());
    }

    public static String dollarQuoted(String text) {
        String quote = "$$";
        while ((text + quote).indexOf(quote) < text.length()) {
            quote = "$_" + quote.substring(1);
        }
        return quote + text + quote;
    }

    private static String action(String event, ForeignKeyDefinition.Action action) {
        return action == ForeignKeyDefinition.Action.RESTRICT ? "" : " ON " + event + " " + action.sql();
    }
}
