package dev.asterism.planner.parser;

import dev.asterism.planner.limit.Limit;
import java.util.Arrays;

/**
 * A statement's text without its numbers and strings, and with one mark for each gap of white space and comments. Making it
 * takes one quick pass, and no lexer. Two texts with equal skeletons differ only in their gaps and in their literals.
 *
 * <p>Where that would be hard to be sure of, as with dollar quotes, the skeleton is the whole text.
 */
public final class Skeleton {
    private static final char GAP = '\n';

    // Each mark begins with a quote, which no other piece does.
    private static final String STRING = "'s";
    private static final String NUMBER = "'n";
    private static final String WHOLE_TEXT = "'w";

    /** What the methods that find the end of a piece give if they cannot tell. */
    private static final int UNSURE = -1;

    private final String sql;
    private final String key;

    /** Where each literal starts and ends. */
    private int[] bounds = new int[32];

    private int literals;

    public Skeleton(String sql) {
        Limit.SQL_LENGTH.check(sql.length());
        this.sql = sql;
        StringBuilder pieces = new StringBuilder(sql.length());
        int at = 0;
        while (at != UNSURE && at < sql.length()) {
            at = addPiece(at, pieces);
        }
        literals = at == UNSURE ? 0 : literals;
        key = at == UNSURE ? WHOLE_TEXT + sql : pieces.toString();
    }

    /** Equal for equal skeletons. */
    public String key() {
        return key;
    }

    String sql() {
        return sql;
    }

    int literalCount() {
        return literals;
    }

    /** That of a string is its opening quote. */
    int start(int literal) {
        return bounds[2 * literal];
    }

    int end(int literal) {
        return bounds[2 * literal + 1];
    }

    boolean spellsAlike(int literal, Skeleton other) {
        int length = end(literal) - start(literal);
        return length == other.end(literal) - other.start(literal)
                && sql.regionMatches(start(literal), other.sql, other.start(literal), length);
    }

    /** Adds the piece that starts at an offset, and returns its end. */
    private int addPiece(int start, StringBuilder pieces) {
        char first = sql.charAt(start);
        if (isDigit(first) || (first == '.' && isDigit(charAt(start + 1)))) {
            return addLiteral(start, endOfNumber(start), NUMBER, pieces);
        } else if (first == '\'') {
            return followsString(pieces) ? UNSURE : addLiteral(start, endOfString(start), STRING, pieces);
        } else if (isBlank(first) || startsComment(start)) {
            return addGap(start, pieces);
        }
        int end = endOfOther(start);
        if (end != UNSURE) {
            pieces.append(sql, start, end);
        }
        return end;
    }

    private int addLiteral(int start, int end, String mark, StringBuilder pieces) {
        if (2 * literals == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * literals] = start;
        bounds[2 * literals + 1] = end;
        literals++;
        pieces.append(mark);
        return end;
    }

    private int addGap(int start, StringBuilder pieces) {
        // These dashes may be part of the operator #-, or of the name of a character set.
        char before = start == 0 ? ' ' : sql.charAt(start - 1);
        if (sql.charAt(start) == '-' && (isWordPart(before) || before == '#' || before == '.' || before == ':')) {
            return UNSURE;
        }
        boolean hasHint = false;
        int end = start;
        while (end != UNSURE && (isBlank(charAt(end)) || startsComment(end))) {
            hasHint |= sql.charAt(end) == '/' && charAt(end + 2) == '+';
            end = isBlank(sql.charAt(end)) ? end + 1 : endOfComment(end);
        }
        if (end != UNSURE && hasHint) {
            pieces.append(sql, start, end);
        } else if (start > 0 && end < sql.length()) {
            pieces.append(GAP);
        }
        return end;
    }

    /** One string may go on in the next, but only if a line ends between them. */
    private static boolean followsString(StringBuilder pieces) {
        int end = pieces.length();
        if (end > 0 && (pieces.charAt(end - 1) == 'N' || pieces.charAt(end - 1) == 'n')) {
            end--;
        }
        return end > STRING.length() && pieces.charAt(end - 1) == GAP && pieces.indexOf(STRING, end - 3) == end - 3;
    }

    private int endOfOther(int start) {
        char first = sql.charAt(start);
        int end = start + 1;
        if (first == '"') {
            int closing = sql.indexOf('"', end);
            return closing < 0 ? UNSURE : closing + 1;
        } else if (first == '$') {
            boolean isParameter = isDigit(charAt(end)) && (start == 0 || !isWordPart(sql.charAt(start - 1)));
            return isParameter ? endOfDigits(end) : UNSURE;
        } else if (first == '{') {
            // Spaces here are part of the token that opens a JDBC escape.
            while (charAt(end) == ' ') {
                end++;
            }
        } else if (isWordPart(first)) {
            while (isWordPart(charAt(end))) {
                end++;
            }
        }
        return end;
    }

    private int endOfNumber(int start) {
        int end = endOfDigits(start);
        if (charAt(end) == '.') {
            end = endOfDigits(end + 1);
        }
        if (charAt(end) != 'e' && charAt(end) != 'E') {
            return end;
        }
        int exponent = charAt(end + 1) == '+' || charAt(end + 1) == '-' ? end + 2 : end + 1;
        return isDigit(charAt(exponent)) ? endOfDigits(exponent) : end;
    }

    private int endOfDigits(int start) {
        int end = start;
        while (isDigit(charAt(end))) {
            end++;
        }
        return end;
    }

    private int endOfString(int start) {
        boolean mayEscape = start > 0 && (sql.charAt(start - 1) == 'E' || sql.charAt(start - 1) == 'e');
        for (int at = start + 1; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if (next == '\\' && mayEscape) {
                return UNSURE;
            } else if (next == '\'' && charAt(++at) != '\'') {
                return at;
            }
        }
        return UNSURE;
    }

    private boolean startsComment(int at) {
        return (charAt(at) == '-' && charAt(at + 1) == '-') || (charAt(at) == '/' && charAt(at + 1) == '*');
    }

    private int endOfComment(int start) {
        int end = start + 2;
        if (sql.charAt(start) == '-') {
            while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
                end++;
            }
            return end;
        }
        for (int open = 1; open > 0; ) {
            if (end >= sql.length()) {
                return UNSURE;
            }
            int change = sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
            open += change;
            end += change == 0 ? 1 : 2;
        }
        return end;
    }

    /** Past the end stands a character that belongs to no piece. */
    private char charAt(int at) {
        return at < sql.length() ? sql.charAt(at) : '\0';
    }

    private static boolean isBlank(char each) {
        return each == ' ' || each == '\n' || each == '\t' || each == '\r' || each == '\f';
    }

    private static boolean isDigit(char each) {
        return each >= '0' && each <= '9';
    }

    private static boolean isWordPart(char each) {
        return (each >= 'a' && each <= 'z')
                || (each >= 'A' && each <= 'Z')
                || isDigit(each)
                || each == '_'
                || each >= '\u00a1';
    }
}
