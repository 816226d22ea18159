package dev.asterism.jdbc.text;

import java.util.ArrayList;
import java.util.List;

/** Cuts text into statements at the semicolons outside quotes and comments. */
public final class SqlScript {
    /**
     * One statement, without its semicolon and the comments before it.
     *
     * @param line where it starts in the script, from 1
     * @param start its offset in the script
     */
    public record Part(String sql, int line, int start) {}

    private SqlScript() {}

    /** The statements that are not empty. The last needs no semicolon. */
    public static List<Part> split(String script) {
        List<Part> parts = new ArrayList<>();
        SqlScanner scanner = new SqlScanner(script);
        int start = -1;
        int line = 1;
        int counted = 0;
        Ends ends = new Ends();
        int lastSemicolon = script.lastIndexOf(';');
        // The statement after the last semicolon runs to the end, and need not be read.
        while (start <= lastSemicolon && scanner.advance()) {
            if (ends.isEnd(scanner)) {
                if (start >= 0) {
                    parts.add(new Part(script.substring(start, scanner.start()), line, start));
                }
                start = -1;
            } else if (start < 0 && scanner.isSignificant()) {
                start = scanner.start();
                for (; counted < start; counted++) {
                    line += script.charAt(counted) == '\n' ? 1 : 0;
                }
            }
        }
        if (start >= 0) {
            parts.add(new Part(script.substring(start), line, start));
        }
        return parts;
    }

    /** Whether every statement in the text has its semicolon. */
    public static boolean isComplete(String script) {
        SqlScanner scanner = new SqlScanner(script);
        Ends ends = new Ends();
        boolean complete = true;
        while (scanner.advance()) {
            if (scanner.isSignificant()) {
                complete = ends.isEnd(scanner);
            }
        }
        return complete;
    }

    /** Finds the semicolons that end statements, which those between {@code BEGIN ATOMIC} and its {@code END} do not. */
    private static final class Ends {
        private boolean afterBegin;
        private int openBlocks;

        /** Sees each significant piece, in order. */
        boolean isEnd(SqlScanner scanner) {
            if ((afterBegin && scanner.isWord("ATOMIC")) || (openBlocks > 0 && scanner.isWord("CASE"))) {
                openBlocks++;
            } else if (openBlocks > 0 && scanner.isWord("END")) {
                openBlocks--;
            }
            afterBegin = scanner.isSignificant() ? scanner.isWord("BEGIN") : afterBegin;
            return openBlocks == 0 && scanner.isSymbol(';');
        }
    }
}
