package dev.asterism.server.shell;

import dev.asterism.jdbc.ErrorPosition;
import dev.asterism.server.terminal.Ink;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.util.Optional;

/** Shows the line of a statement that an error points at, with a caret under the place. */
final class ErrorCaret {
    private static final String MARGIN = "  ";

    private ErrorCaret() {}

    /** Two lines that fit the screen; empty if the statement has no such place. */
    static Optional<String> under(String sql, ErrorPosition position, Screen screen) {
        return sql.lines()
                .skip(Math.max(0, position.line() - 1))
                .findFirst()
                .map(line -> draw(
                        line.replace('\t', ' '), Math.max(0, Math.min(line.length(), position.column() - 1)), screen));
    }

    private static String draw(String line, int place, Screen screen) {
        int width = Math.max(20, screen.width() - MARGIN.length() - 1);
        String before = VisibleText.of(line.substring(0, place));
        if (VisibleText.width(before) > width * 3 / 4) {
            before = reversed(VisibleText.cut(reversed(before), width / 2));
        }
        String shown = VisibleText.cut(before + VisibleText.of(line.substring(place)), width);
        return MARGIN + shown + "\n" + MARGIN + " ".repeat(VisibleText.width(before)) + Ink.RED.on(screen, "^");
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
