package dev.asterism.server.shell;

import org.jspecify.annotations.Nullable;

/**
 * A pattern as {@code psql} takes it: {@code name} or {@code schema.name}, in which {@code *} is any text and {@code ?} any
 * character, except between double quotes. Its parts are patterns of {@code LIKE}.
 */
record NamePattern(@Nullable String schema, String name, boolean hasWildcards) {
    static NamePattern of(String written) {
        String schema = null;
        StringBuilder part = new StringBuilder();
        boolean quoted = false;
        boolean wild = false;
        for (int index = 0; index < written.length(); index++) {
            char next = written.charAt(index);
            if (next == '"') {
                part.append(!quoted && index > 0 && written.charAt(index - 1) == '"' ? "\"" : "");
                quoted = !quoted;
            } else if (!quoted && next == '.') {
                schema = part.toString();
                part.setLength(0);
            } else if (!quoted && (next == '*' || next == '?')) {
                part.append(next == '*' ? '%' : '_');
                wild = true;
            } else {
                part.append("%_\\".indexOf(next) >= 0 ? "\\" : "").append(next);
            }
        }
        return new NamePattern(schema, part.isEmpty() ? "%" : part.toString(), wild);
    }

    /** The condition that two columns match. */
    String on(String schemaColumn, String nameColumn) {
        return (schema == null ? "" : schemaColumn + " ILIKE " + literal(schema) + " AND ") + nameColumn + " ILIKE "
                + literal(name);
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
