package dev.asterism.server.terminal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** The terminal of this process. JLine's native library is slow to load, so it waits until it is needed. */
public final class ProcessScreen implements Screen {
    private static final int USUAL_WIDTH = 80;

    private final Map<Channel, Boolean> terminals = new EnumMap<>(Channel.class);

    @Override
    public synchronized boolean isTerminal(Channel channel) {
        return terminals.computeIfAbsent(channel, ProcessScreen::probe);
    }

    private static boolean probe(Channel channel) {
        int descriptor = switch (channel) {
            case INPUT -> 0;
            case OUTPUT -> 1;
            case ERROR -> 2;
        };
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") || device.equals("/dev/console");
        } catch (IOException | UnsupportedOperationException notLinux) {
            return ask(provider -> provider.isSystemStream(streamOf(channel)), false);
        }
    }

    @Override
    public int width() {
        SystemStream stream = isTerminal(Channel.OUTPUT) ? SystemStream.Output : SystemStream.Error;
        int width = ask(provider -> provider.systemStreamWidth(stream), 0);
        return width > 0 ? width : USUAL_WIDTH;
    }

    @Override
    public boolean hasColor() {
        return Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    @Override
    public Terminal open() throws IOException {
        return TerminalBuilder.builder()
                .system(true)
                .systemOutput(TerminalBuilder.SystemOutput.SysOutOrSysErr)
                .encoding(StandardCharsets.UTF_8)
                .graphemeCluster(false)
                .dumb(true)
                .build();
    }

    private static SystemStream streamOf(Channel channel) {
        return switch (channel) {
            case INPUT -> SystemStream.Input;
            case OUTPUT -> SystemStream.Output;
            case ERROR -> SystemStream.Error;
        };
    }

    private static <T> T ask(Function<TerminalProvider, T> question, T unknown) {
        try {
            return question.apply(TerminalProvider.load("jni"));
        } catch (IOException | RuntimeException | LinkageError noLibraryForThisPlatform) {
            return unknown;
        }
    }
}
