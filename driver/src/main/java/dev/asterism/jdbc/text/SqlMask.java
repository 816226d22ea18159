package dev.asterism.jdbc.text;

/** Takes the values out of SQL text, which need not be valid or whole. */
public final class SqlMask {
    private SqlMask() {}

    /** The text with {@code ?} for each string and number, and without comments. */
    public static String withoutValues(String sql) {
        StringBuilder masked = new StringBuilder();
        SqlScanner scanner = new SqlScanner(sql);
        while (scanner.advance()) {
            String piece = sql.substring(scanner.start(), scanner.end());
            if (piece.startsWith("--") || piece.startsWith("/*")) {
                masked.append(' ');
            } else {
                masked.append(isValue(piece) ? "?" : piece);
            }
        }
        return masked.toString();
    }

    /** Double quotes around more than a plain name may be a string that was quoted by mistake. */
    private static boolean isValue(String piece) {
        char first = piece.charAt(0);
        if (first == '"') {
            return !piece.matches("\"[\\p{L}\\p{N}_ ]*\"");
        }
        return Character.isDigit(first) || first == '$' || piece.indexOf('\'') >= 0;
    }
}
