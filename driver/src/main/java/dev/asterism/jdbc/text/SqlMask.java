package dev.asterism.jdbc.text;

import java.util.regex.Pattern;

/** Takes the values out of SQL text, which need not be valid or whole. */
public final class SqlMask {
    private static final Pattern BEFORE_STATEMENT = Pattern.compile("(?i)explain|analyze|begin|[()]");
    private static final Pattern ATTACH_SYNTAX =
            Pattern.compile("(?i)database|if|not|exists|as|user|password|password_env|schema|pool_size|[(),]");

    private SqlMask() {}

    /**
     * The text with {@code ?} for each string and each number, and without comments. Of an {@code ATTACH} only the
     * keywords and the name are left, since a password is secret however it is quoted, or if it is not.
     */
    public static String withoutValues(String sql) {
        StringBuilder masked = new StringBuilder();
        SqlScanner scanner = new SqlScanner(sql);
        boolean atStart = true;
        boolean attaches = false;
        boolean atName = false;
        while (scanner.advance()) {
            String piece = sql.substring(scanner.start(), scanner.end());
            if (piece.startsWith("--") || piece.startsWith("/*")) {
                masked.append(' ');
            } else if (!scanner.isSignificant()) {
                masked.append(piece);
            } else {
                boolean secret =
                        attaches && !atName && !ATTACH_SYNTAX.matcher(piece).matches();
                masked.append(secret || isValue(piece) ? "?" : piece);
                attaches |= atStart && scanner.isWord("ATTACH");
                atName = scanner.isWord("AS");
                atStart = scanner.isSymbol(';')
                        || (atStart && BEFORE_STATEMENT.matcher(piece).matches());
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
