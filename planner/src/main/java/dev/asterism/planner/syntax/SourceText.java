package dev.asterism.planner.syntax;

import dev.asterism.planner.limit.Watch;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A statement's text, addressed by the lines and columns of its syntax tree. */
public final class SourceText {
    /** What the start of a line takes while the array of them is built. */
    private static final int LINE_BYTES = 12;

    private final String text;
    private final int[] lineStarts;

    public SourceText(String text) {
        this.text = text;
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                Watch.hold(LINE_BYTES);
                starts.add(i + 1);
            }
        }
        this.lineStarts = starts.build().toArray();
    }

    /** Text to put in the place of other text. */
    public record Edit(int from, int to, String replacement) {}

    /** The line of an offset, counted from 1. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : Math.max(1, -found - 1);
    }

    public int column(int offset) {
        return offset - lineStarts[line(offset) - 1] + 1;
    }

    public int start(SqlParserPos position) {
        return lineStarts[position.getLineNum() - 1] + position.getColumnNum() - 1;
    }

    public int end(SqlParserPos position) {
        return lineStarts[position.getEndLineNum() - 1] + position.getEndColumnNum();
    }

    /** Where a match that begins at an offset ends; that offset if there is none. */
    public int endOfMatch(Pattern pattern, int start) {
        Matcher matcher = pattern.matcher(text).region(start, text.length());
        return matcher.lookingAt() ? matcher.end() : start;
    }

    /** The text of a comment that follows a position directly and begins with a plus sign. */
    public Optional<String> hintAfter(SqlParserPos position) {
        int at = end(position);
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        int close = text.startsWith("/*+", at) ? text.indexOf("*/", at + 3) : -1;
        return close < 0 ? Optional.empty() : Optional.of(text.substring(at + 3, close));
    }

    /** The text at a position, after edits that lie within it and do not overlap. */
    public String edited(SqlParserPos position, Collection<Edit> edits) {
        return edited(start(position), end(position), edits);
    }

    public String edited(int from, int to, Collection<Edit> edits) {
        StringBuilder result = new StringBuilder();
        int next = from;
        for (Edit edit :
                edits.stream().sorted(Comparator.comparingInt(Edit::from)).toList()) {
            result.append(text, next, edit.from()).append(edit.replacement());
            next = edit.to();
        }
        return result.append(text, next, to).toString();
    }
}
