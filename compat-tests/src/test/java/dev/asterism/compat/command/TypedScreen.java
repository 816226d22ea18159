package dev.asterism.compat.command;

import dev.asterism.server.terminal.Screen;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;

/** A terminal without colour, at which some keys are typed. */
record TypedScreen(int width, String keys) implements Screen {
    @Override
    public boolean isTerminal(Channel channel) {
        return true;
    }

    @Override
    public boolean hasColor() {
        return false;
    }

    @Override
    public Terminal open() throws IOException {
        Terminal terminal = new DumbTerminal(
                "typed",
                "ansi",
                new ByteArrayInputStream(keys.getBytes(StandardCharsets.UTF_8)),
                OutputStream.nullOutputStream(),
                StandardCharsets.UTF_8);
        terminal.setSize(new Size(width, 40));
        return terminal;
    }
}
