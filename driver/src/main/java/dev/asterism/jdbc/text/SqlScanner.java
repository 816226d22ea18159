package dev.asterism.jdbc.text;

/** Walks SQL text a piece at a time, so that nothing inside quotes or comments is taken for syntax. */
public final class SqlScanner {
    /** What a piece of the text is. */
    public enum Piece {
        BLANK,
        COMMENT,
        QUOTED,
        WORD,
        SYMBOL
    }

    private final String sql;
    private int start;
    private int end;
    private Piece piece = Piece.BLANK;
    private boolean unterminated;

    public SqlScanner(String sql) {
        this.sql = sql;
    }

    /** Moves to the next piece; false at the end of the text. */
    public boolean advance() {
        start = end;
        if (start >= sql.length()) {
            return false;
        }
        char first = sql.charAt(start);
        end = start + 1;
        if (Character.isWhitespace(first)) {
            piece = Piece.BLANK;
        } else if (first == '\'' || first == '"') {
            skipQuoted(first, false);
        } else if ((first == 'e' || first == 'E') && sql.startsWith("'", end)) {
            end++;
            skipQuoted('\'', true);
        } else if (isWordPart(first)) {
            piece = Piece.WORD;
            while (end < sql.length() && (isWordPart(sql.charAt(end)) || sql.charAt(end) == '$')) {
                end++;
            }
        } else if (first == '-' && sql.startsWith("-", end)) {
            piece = Piece.COMMENT;
            while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
                end++;
            }
        } else if (first == '/' && sql.startsWith("*", end)) {
            skipBlockComment();
        } else if (first != '$' || !skipDollarQuoted()) {
            piece = Piece.SYMBOL;
        }
        return true;
    }

    public Piece piece() {
        return piece;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Whether this piece means something. A comment that never ends does, since it is an error. */
    public boolean isSignificant() {
        return unterminated || (piece != Piece.BLANK && piece != Piece.COMMENT);
    }

    /** Whether this piece is a quote or a comment that the text leaves open. */
    public boolean isUnterminated() {
        return unterminated;
    }

    public boolean isSymbol(char symbol) {
        return piece == Piece.SYMBOL && sql.charAt(start) == symbol;
    }

    public boolean isWord(String word) {
        return piece == Piece.WORD
                && end - start == word.length()
                && sql.regionMatches(true, start, word, 0, word.length());
    }

    private void skipQuoted(char quote, boolean backslashEscapes) {
        piece = Piece.QUOTED;
        while (end < sql.length()) {
            char next = sql.charAt(end++);
            if ((next == '\\' && backslashEscapes)
                    || (next == quote && end < sql.length() && sql.charAt(end) == quote)) {
                end++;
            } else if (next == quote) {
                return;
            }
        }
        endUnterminated();
    }

    private void skipBlockComment() {
        piece = Piece.COMMENT;
        end = start + 2;
        int depth = 1;
        while (end < sql.length()) {
            if (sql.startsWith("*/", end)) {
                end += 2;
                if (--depth == 0) {
                    return;
                }
            } else if (sql.startsWith("/*", end)) {
                end += 2;
                depth++;
            } else {
                end++;
            }
        }
        endUnterminated();
    }

    private boolean skipDollarQuoted() {
        int tagEnd = end;
        while (tagEnd < sql.length() && isWordPart(sql.charAt(tagEnd))) {
            tagEnd++;
        }
        if (!sql.startsWith("$", tagEnd) || Character.isDigit(sql.charAt(end))) {
            return false;
        }
        piece = Piece.QUOTED;
        String tag = sql.substring(start, tagEnd + 1);
        int closing = sql.indexOf(tag, tagEnd + 1);
        if (closing < 0) {
            endUnterminated();
        } else {
            end = closing + tag.length();
        }
        return true;
    }

    private void endUnterminated() {
        end = sql.length();
        unterminated = true;
    }

    private static boolean isWordPart(char character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }
}
