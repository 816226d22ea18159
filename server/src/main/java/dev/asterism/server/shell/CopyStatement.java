package dev.asterism.server.shell;

import dev.asterism.jdbc.text.SqlScanner;
import java.util.Optional;

/**
 * A {@code COPY} whose rows are on this side: one with {@code STDIN} or {@code STDOUT}, or the command {@code \copy}.
 *
 * @param sql the statement for the database
 * @param file empty unless the place is a file
 */
record CopyStatement(String sql, boolean loads, Place place, String file) {
    /** Where the rows are. */
    enum Place {
        /** After the statement in its script, or among the results. */
        INLINE,
        /** The standard input of the process, whatever the script is. */
        STANDARD_INPUT,
        FILE
    }

    /** Empty for any other step, and for a {@code COPY} that the database does alone or must refuse. */
    static Optional<CopyStatement> of(ScriptReader.Step step) {
        String sql = step.isCommand() ? step.text().substring(1) : step.text();
        SqlScanner scanner = new SqlScanner(sql);
        if (!scanner.advance() || !scanner.isWord("COPY") || !findDirection(scanner)) {
            return Optional.empty();
        }
        boolean loads = scanner.isWord("FROM");
        do {
            if (!scanner.advance()) {
                return Optional.empty();
            }
        } while (!scanner.isSignificant());
        if (scanner.isWord("STDIN") || scanner.isWord("STDOUT")) {
            return Optional.of(new CopyStatement(sql, loads, Place.INLINE, ""));
        }
        return step.isCommand() && !scanner.isWord("PROGRAM")
                ? Optional.of(ofCommand(sql, scanner, loads))
                : Optional.empty();
    }

    /** Moves to the first FROM or TO outside parentheses. */
    private static boolean findDirection(SqlScanner scanner) {
        int depth = 0;
        boolean afterDot = false;
        while (scanner.advance()) {
            depth += scanner.isSymbol('(') ? 1 : scanner.isSymbol(')') ? -1 : 0;
            if (depth == 0 && !afterDot && (scanner.isWord("FROM") || scanner.isWord("TO"))) {
                return true;
            }
            afterDot = scanner.isSymbol('.');
        }
        return false;
    }

    /** The scanner is at the file's name, which needs no quotes. */
    private static CopyStatement ofCommand(String sql, SqlScanner scanner, boolean loads) {
        String before = sql.substring(0, scanner.start());
        String rest = sql.substring(scanner.start());
        boolean quoted = rest.startsWith("'") && !scanner.isUnterminated();
        String written = quoted ? sql.substring(scanner.start(), scanner.end()) : rest.split("[\\s;]", 2)[0];
        String after = rest.substring(written.length());
        if (written.matches("(?i)pstdin|pstdout")) {
            return new CopyStatement(
                    before + written.substring(1) + after, loads, loads ? Place.STANDARD_INPUT : Place.INLINE, "");
        }
        String file = quoted ? written.substring(1, written.length() - 1).replace("''", "'") : written;
        return new CopyStatement(before + "'" + file.replace("'", "''") + "'" + after, loads, Place.FILE, file);
    }

    boolean readsScript() {
        return loads && place == Place.INLINE;
    }

    CopyStatement fromStandardInput() {
        return new CopyStatement(sql, loads, Place.STANDARD_INPUT, file);
    }
}
