package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.SourceText;
import java.io.EOFException;
import java.io.IOException;

/** Reads a statement's text in place. JavaCC's own stream would copy it, at ten bytes for each character. */
final class Characters implements CharStream {
    private final String text;
    private final SourceText source;

    /** The offsets of the token's first character, and of the last one read. */
    private int first = -1;

    private int last = -1;

    Characters(String text, SourceText source) {
        this.text = text;
        this.source = source;
    }

    @Override
    public char BeginToken() throws IOException {
        first = Math.min(last + 1, text.length() - 1);
        return readChar();
    }

    @Override
    public char readChar() throws IOException {
        if (last + 1 == text.length()) {
            throw new EOFException();
        }
        return text.charAt(++last);
    }

    @Override
    public void backup(int amount) {
        last -= amount;
    }

    @Override
    public String GetImage() {
        return text.substring(Math.max(0, first), last + 1);
    }

    @Override
    public char[] GetSuffix(int length) {
        char[] suffix = new char[length];
        text.getChars(last + 1 - length, last + 1, suffix, 0);
        return suffix;
    }

    @Override
    public int getBeginLine() {
        return source.line(first);
    }

    @Override
    public int getBeginColumn() {
        return source.column(first);
    }

    @Override
    public int getEndLine() {
        return source.line(last);
    }

    @Override
    public int getEndColumn() {
        return source.column(last);
    }

    // JavaCC's interface asks for the rest, and its lexer calls none of them.

    @Override
    @SuppressWarnings("deprecation")
    public int getLine() {
        return getEndLine();
    }

    @Override
    @SuppressWarnings("deprecation")
    public int getColumn() {
        return getEndColumn();
    }

    @Override
    public void Done() {}

    @Override
    public int getTabSize() {
        return 1;
    }

    @Override
    public void setTabSize(int size) {}

    @Override
    public boolean getTrackLineColumn() {
        return true;
    }

    @Override
    public void setTrackLineColumn(boolean track) {}
}
