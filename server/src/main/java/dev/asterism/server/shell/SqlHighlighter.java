package dev.asterism.server.shell;

import dev.asterism.jdbc.text.SqlScanner;
import dev.asterism.server.terminal.VisibleText;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours keywords, literals and comments as they are typed. */
final class SqlHighlighter implements Highlighter {
    private static final AttributedStyle KEYWORD = AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
    private static final AttributedStyle LITERAL = AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
    private static final AttributedStyle COMMENT = AttributedStyle.DEFAULT.foreground(AttributedStyle.BRIGHT);

    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        AttributedStringBuilder line = new AttributedStringBuilder();
        SqlScanner scanner = new SqlScanner(buffer);
        while (scanner.advance()) {
            String text = buffer.substring(scanner.start(), scanner.end());
            line.style(styleOf(scanner.piece(), text));
            for (int index = 0; index < text.length(); index++) {
                char character = text.charAt(index);
                if (character == '\n' || character == '\t' || !VisibleText.isControl(character)) {
                    line.append(character);
                } else {
                    line.append(VisibleText.of(String.valueOf(character)));
                }
            }
        }
        return line.toAttributedString();
    }

    private static AttributedStyle styleOf(SqlScanner.Piece piece, String text) {
        return switch (piece) {
            case COMMENT -> COMMENT;
            case QUOTED -> text.startsWith("\"") ? AttributedStyle.DEFAULT : LITERAL;
            case WORD ->
                Character.isDigit(text.charAt(0))
                        ? LITERAL
                        : Keywords.contains(text) ? KEYWORD : AttributedStyle.DEFAULT;
            case BLANK, SYMBOL -> AttributedStyle.DEFAULT;
        };
    }
}
