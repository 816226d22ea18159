package dev.asterism.server.terminal;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A line on standard error that shows how far slow work is. It appears only on a terminal, and leaves no trace. */
public final class ProgressBar implements AutoCloseable {
    private static final long QUIET_NANOS = 500_000_000;
    private static final long TICK_MILLIS = 100;
    private static final int LONGEST_BAR = 40;
    /** The brackets, the percentage and the time. */
    private static final int TRIMMINGS = 20;

    private final Screen screen;
    private final PrintWriter err;
    private final Thread painter = new Thread(this::paintUntilClosed, "asterism-progress");
    private volatile @Nullable Watched watched;
    private volatile boolean closed;
    private int paintedWidth;

    /** What is being done, and the share of it that is, if that is known. */
    public record Stage(String label, OptionalDouble share) {}

    /** Is asked from the bar's own thread. */
    public interface Gauge {
        Stage read() throws SQLException;
    }

    private record Watched(Gauge gauge, long startNanos) {}

    public ProgressBar(Screen screen, PrintWriter err) {
        this.screen = screen;
        this.err = err;
        painter.setDaemon(true);
    }

    /** Follows work that starts now, and shows it once it has taken half a second. */
    public void show(Gauge gauge) {
        watched = new Watched(gauge, System.nanoTime());
        if (painter.getState() == Thread.State.NEW) {
            painter.start();
        }
    }

    /** Clears the line. Nothing more is painted until the next work is shown. */
    public synchronized void hide() {
        watched = null;
        if (paintedWidth > 0) {
            err.append('\r').append(" ".repeat(paintedWidth)).append('\r').flush();
            paintedWidth = 0;
        }
    }

    @Override
    public void close() {
        closed = true;
        hide();
    }

    private void paintUntilClosed() {
        try {
            while (!closed) {
                Thread.sleep(TICK_MILLIS);
                Watched work = watched;
                if (work != null && System.nanoTime() - work.startNanos() >= QUIET_NANOS) {
                    if (!screen.isTerminal(Screen.Channel.ERROR)) {
                        return;
                    }
                    paint(work, line(work));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void paint(Watched work, String line) {
        if (work.equals(watched)) {
            err.append('\r')
                    .append(line)
                    .append(VisibleText.padding(line, paintedWidth))
                    .flush();
            paintedWidth = VisibleText.width(line);
        }
    }

    private String line(Watched work) {
        Stage stage;
        try {
            stage = work.gauge().read();
        } catch (SQLException toldByTheWorkItself) {
            stage = new Stage("Waiting", OptionalDouble.empty());
        }
        int width = screen.width();
        StringBuilder line = new StringBuilder(stage.label());
        double share = stage.share().orElse(1);
        // Work may go on long after its input is read, and a full bar would then mislead.
        if (share < 1) {
            int length = Math.max(0, Math.min(LONGEST_BAR, width - stage.label().length() - TRIMMINGS));
            int filled = (int) (share * length);
            line.append(" ▕").append("█".repeat(filled)).append(" ".repeat(length - filled));
            line.append(String.format(Locale.ROOT, "▏ %3d%%", (int) (share * 100)));
        }
        line.append(String.format(Locale.ROOT, "  %.1f s", (double) (System.nanoTime() - work.startNanos()) / 1e9));
        return VisibleText.cut(line.toString(), width - 1);
    }
}
