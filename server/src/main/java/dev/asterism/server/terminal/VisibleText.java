package dev.asterism.server.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.utils.WCWidth;

/** Makes stored text safe for a terminal, and measures it in the terminal's columns. */
public final class VisibleText {
    public static final String ELLIPSIS = "…";

    private VisibleText() {}

    /** Whether a character would command a terminal, break a line or turn the text around. */
    public static boolean isControl(int point) {
        return Character.isISOControl(point)
                || (point >= 0x2028 && point <= 0x202E)
                || (point >= 0x2066 && point <= 0x2069);
    }

    /** The text with its control characters spelled out. */
    public static String of(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (!isControl(character)) {
                shown.append(character);
            } else {
                shown.append(
                        switch (character) {
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            case '\t' -> "\\t";
                            default ->
                                String.format(Locale.ROOT, character > 0xFF ? "\\u%04x" : "\\x%02x", (int) character);
                        });
            }
        }
        return shown.toString();
    }

    public static int width(String text) {
        int width = 0;
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            width += width(text.codePointAt(index));
        }
        return width;
    }

    private static int width(int point) {
        return point < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(point));
    }

    /** The spaces that bring text to a width. */
    public static String padding(String text, int width) {
        return " ".repeat(Math.max(0, width - width(text)));
    }

    /** The text, or as much of it as fits beside an ellipsis. */
    public static String cut(String text, int width) {
        return fitting(text, 0, width) == text.length()
                ? text
                : text.substring(0, fitting(text, 0, width - 1)) + ELLIPSIS;
    }

    /** The text on lines of a width of at least two, broken after spaces where it has some. The last line may be cut. */
    public static List<String> wrap(String text, int width, int maxLines) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (int end = fitting(text, 0, width);
                end < text.length() && lines.size() + 1 < maxLines;
                end = fitting(text, start, width)) {
            int space = start + text.substring(start, end).lastIndexOf(' ');
            int next = space > (start + end) / 2 ? space + 1 : end;
            lines.add(text.substring(start, next));
            start = next;
        }
        lines.add(cut(text.substring(start), width));
        return lines;
    }

    /** Where the longest stretch from an index ends that fits a width. */
    private static int fitting(String text, int from, int width) {
        int end = from;
        for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            used += width(text.codePointAt(end));
            if (used > width) {
                break;
            }
        }
        return end;
    }
}
