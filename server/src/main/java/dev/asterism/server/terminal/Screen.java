package dev.asterism.server.terminal;

import java.io.IOException;
import org.jline.terminal.Terminal;

/** Tells which of a command's streams reach a terminal, and what that terminal can show. */
public interface Screen {
    /** Every stream is a file or a pipe. */
    Screen NONE = new Screen() {
        @Override
        public boolean isTerminal(Channel channel) {
            return false;
        }

        @Override
        public int width() {
            return Integer.MAX_VALUE;
        }

        @Override
        public boolean hasColor() {
            return false;
        }

        @Override
        public Terminal open() throws IOException {
            throw new IOException("There is no terminal");
        }
    };

    /** The standard streams. */
    enum Channel {
        INPUT,
        OUTPUT,
        ERROR
    }

    boolean isTerminal(Channel channel);

    /** The terminal's columns at this moment. */
    int width();

    boolean hasColor();

    /** The terminal, for reading lines. The caller closes it. */
    Terminal open() throws IOException;
}
