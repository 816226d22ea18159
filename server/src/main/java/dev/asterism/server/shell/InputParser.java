package dev.asterism.server.shell;

import dev.asterism.jdbc.text.SqlScanner;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Asks for another line until a statement has its semicolon, and finds the name that the cursor is in. */
final class InputParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !ScriptReader.isComplete(ShellCommands.spelledOut(line))) {
            throw new EOFError(-1, cursor, "The statement has no semicolon yet");
        }
        int start = 0;
        SqlScanner scanner = new SqlScanner(line.substring(0, Math.min(cursor, line.length())));
        while (scanner.advance()) {
            if (scanner.piece() != SqlScanner.Piece.WORD && "\".\\".indexOf(line.charAt(scanner.start())) < 0) {
                start = scanner.end();
            }
        }
        return new Input(line, cursor, line.substring(start, scanner.end()));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    /** The word is what has been typed of a name, with its qualifiers and quotes. */
    private record Input(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
