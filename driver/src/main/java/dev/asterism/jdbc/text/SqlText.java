package dev.asterism.jdbc.text;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Quotes names and values, counts parameters and translates JDBC's escapes. */
public final class SqlText {
    private SqlText() {}

    public static String quoteName(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quoteText(String text) {
        return '\'' + text.replace("'", "''") + '\'';
    }

    /** The text with the ASCII letters outside quotes and comments in lower case, as PostgreSQL reads names. */
    public static String foldNames(String sql) {
        char[] folded = sql.toCharArray();
        SqlScanner scanner = new SqlScanner(sql);
        while (scanner.advance()) {
            for (int at = scanner.start(); scanner.piece() == SqlScanner.Piece.WORD && at < scanner.end(); at++) {
                folded[at] = folded[at] >= 'A' && folded[at] <= 'Z' ? Character.toLowerCase(folded[at]) : folded[at];
            }
        }
        return new String(folded);
    }

    /** A statement takes a value for each {@code ?}, or as many as the highest number after a {@code $}. {@code ??} is an operator. */
    public static int countParameters(String sql) {
        SqlScanner scanner = new SqlScanner(sql);
        int count = 0;
        int highest = 0;
        boolean afterDollar = false;
        while (scanner.advance()) {
            if (scanner.isSymbol('?') && sql.startsWith("?", scanner.end())) {
                scanner.advance();
            } else if (scanner.isSymbol('?')) {
                count++;
            } else if (scanner.isSymbol(';')) {
                count += highest;
                highest = 0;
            } else if (afterDollar) {
                String number = sql.substring(scanner.start(), scanner.end());
                // A longer number is past the limit, and the engine says so.
                highest = Math.max(highest, number.matches("[0-9]{1,6}") ? Integer.parseInt(number) : 0);
            }
            afterDollar = scanner.isSymbol('$');
        }
        return count + highest;
    }

    /**
     * Blanks the braces of the {@code oj}, {@code escape} and {@code limit} escapes, so that errors keep their line and
     * column. The grammar itself reads the {@code fn}, {@code d}, {@code t} and {@code ts} escapes.
     */
    public static String translateEscapes(String sql) {
        if (sql.indexOf('{') < 0) {
            return sql;
        }
        char[] translated = sql.toCharArray();
        Deque<Boolean> blanked = new ArrayDeque<>();
        SqlScanner scanner = new SqlScanner(sql);
        int brace = -1;
        while (scanner.advance()) {
            if (!scanner.isSignificant()) {
                continue;
            }
            if (brace >= 0) {
                boolean outerJoin = scanner.isWord("oj");
                boolean ours = outerJoin || scanner.isWord("escape") || scanner.isWord("limit");
                blanked.push(ours);
                if (ours) {
                    translated[brace] = ' ';
                }
                if (outerJoin) {
                    Arrays.fill(translated, scanner.start(), scanner.end(), ' ');
                }
            }
            brace = scanner.isSymbol('{') ? scanner.start() : -1;
            if (scanner.isSymbol('}') && !blanked.isEmpty() && blanked.pop()) {
                translated[scanner.start()] = ' ';
            }
        }
        return new String(translated);
    }
}
