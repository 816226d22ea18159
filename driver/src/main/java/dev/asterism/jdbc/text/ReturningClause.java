package dev.asterism.jdbc.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes a statement that changes rows return them, which is how generated keys are fetched. */
public final class ReturningClause {
    private static final List<String> CHANGES = List.of("insert", "update", "delete", "merge");

    private ReturningClause() {}

    /**
     * The statement with a {@code RETURNING} clause, which is its own if it has one; empty if it changes no rows.
     *
     * @param columns the names to return; none stands for all
     */
    public static Optional<String> addTo(String sql, List<String> columns) {
        SqlScanner scanner = new SqlScanner(sql);
        if (!findVerb(scanner) || CHANGES.stream().noneMatch(scanner::isWord)) {
            return Optional.empty();
        }
        int end = scanner.end();
        boolean afterDot = false;
        while (advanceAtTop(scanner)) {
            if (scanner.isWord("returning") && !afterDot) {
                return Optional.of(sql);
            }
            afterDot = scanner.isSymbol('.');
            end = scanner.isSymbol(';') ? end : scanner.end();
        }
        String names = columns.isEmpty()
                ? "*"
                : columns.stream().map(SqlText::quoteName).collect(Collectors.joining(", "));
        return Optional.of(sql.substring(0, end) + " RETURNING " + names + sql.substring(end));
    }

    /** Moves to the word that says what the statement does, past any {@code WITH} clause. */
    private static boolean findVerb(SqlScanner scanner) {
        boolean found = advanceAtTop(scanner);
        if (!found || !scanner.isWord("with")) {
            return found;
        }
        boolean afterParentheses = false;
        while (advanceAtTop(scanner)) {
            if (afterParentheses && !scanner.isSymbol(',') && !scanner.isWord("as")) {
                return true;
            }
            afterParentheses = scanner.isSymbol(')');
        }
        return false;
    }

    /** Moves to the next piece that means something. Of a part in parentheses it stops only at the closing one. */
    private static boolean advanceAtTop(SqlScanner scanner) {
        int depth = 0;
        while (scanner.advance()) {
            depth += scanner.isSymbol('(') ? 1 : scanner.isSymbol(')') ? -1 : 0;
            if (depth <= 0 && scanner.isSignificant()) {
                return true;
            }
        }
        return false;
    }
}
