package dev.asterism.jdbc.text;

import java.util.regex.Pattern;

/** Takes the values out of SQL text, which need not be valid or whole. */
public final class SqlMask {
    private static final Pattern BEFORE_STATEMENT = Pattern.compile("(?i)explain|analyze|begin|[()]");
    private static final Pattern ATTACH_SYNTAX =
            Pattern.compile("(?i)database|if|not|exists|as|user|password|password_env|schema|pool_size|[(),]");

    private static final Pattern ROLE = Pattern.compile("(?i)user|role|group");
    private static final Pattern ROLE_SYNTAX = Pattern.compile(
            "(?i)(no)?(superuser|login|inherit|createrole|createdb|replication|bypassrls)|with|encrypted|password|null|connection|limit|valid|until|in|role|group|user|admin|rename|to|set|reset|add|drop|if|exists|[,.=;]");
    private static final Pattern BEFORE_NAME =
            Pattern.compile("(?i)user|role|group|admin|set|reset|exists|rename|[,.]");

    private SqlMask() {}

    /**
     * The text with {@code ?} for each string and each number, and without comments. Of an {@code ATTACH} only the
     * keywords and the name are left, and likewise of a statement that defines a role, since a password is secret however it is quoted, or if it is not.
     */
    public static String withoutValues(String sql) {
        StringBuilder masked = new StringBuilder();
        SqlScanner scanner = new SqlScanner(sql);
        Statement statement = new Statement();
        while (scanner.advance()) {
            String piece = sql.substring(scanner.start(), scanner.end());
            if (piece.startsWith("--") || piece.startsWith("/*")) {
                masked.append(' ');
            } else if (!scanner.isSignificant()) {
                masked.append(piece);
            } else {
                masked.append(statement.shows(piece) ? piece : "?");
                if (scanner.isSymbol(';')) {
                    statement = statement.next();
                }
            }
        }
        return masked.toString();
    }

    /** Follows the words of one statement. */
    private static final class Statement {
        private int words;
        private String previous = "";
        private boolean attaches;
        private boolean definesRole;
        private boolean grants;
        private boolean pastPassword;

        /** What follows a password that lacks its quotes may be more of it. */
        Statement next() {
            Statement next = new Statement();
            next.attaches = attaches;
            next.definesRole = pastPassword;
            next.pastPassword = pastPassword;
            return next;
        }

        boolean shows(String piece) {
            boolean shown = isShown(piece);
            attaches |= words == 0 && piece.equalsIgnoreCase("ATTACH");
            grants |= words == 0 && piece.matches("(?i)grant|revoke");
            definesRole |= words == 1 && ROLE.matcher(piece).matches() && !previous.matches("(?i)select|set");
            pastPassword |= definesRole && piece.matches("(?i)password|identified");
            words += words == 0 && BEFORE_STATEMENT.matcher(piece).matches() ? 0 : 1;
            previous = previous.equalsIgnoreCase("RENAME") && piece.equalsIgnoreCase("TO") ? previous : piece;
            return shown;
        }

        private boolean isShown(String piece) {
            // The names of roles hold more than plain ones do, as read-only does.
            boolean roleName = (grants || definesRole) && piece.matches("\"[\\p{L}\\p{N}_.@-]*\"");
            if (isValue(piece) && !roleName) {
                return false;
            } else if (attaches) {
                return previous.equalsIgnoreCase("AS")
                        || ATTACH_SYNTAX.matcher(piece).matches();
            } else if (definesRole) {
                return !(pastPassword && previous.matches("(?i)password|identified|by"))
                        && (ROLE_SYNTAX.matcher(piece).matches()
                                || (!pastPassword
                                        && BEFORE_NAME.matcher(previous).matches()));
            }
            return true;
        }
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
