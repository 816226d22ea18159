package dev.asterism.jdbc.text;

/** Takes the values out of SQL text, which need not be valid or whole. */
public final class SqlMask {
    private SqlMask() {}

    /** The text with {@code ?} for each string, each number and an {@code ATTACH}'s password, and without comments. */
    public static String withoutValues(String sql) {
        StringBuilder masked = new StringBuilder();
        SqlScanner scanner = new SqlScanner(sql);
        boolean attaches = false;
        boolean inPassword = false;
        while (scanner.advance()) {
            inPassword &= !scanner.isSymbol(',') && !scanner.isSymbol(')');
            String piece = sql.substring(scanner.start(), scanner.end());
            if (piece.startsWith("--") || piece.startsWith("/*")) {
                masked.append(' ');
            } else {
                masked.append(isValue(piece) || (inPassword && scanner.isSignificant()) ? "?" : piece);
            }
            attaches |= scanner.isWord("ATTACH");
            // A password is secret however it is quoted, or if it is not.
            inPassword |= attaches && scanner.isWord("PASSWORD");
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
