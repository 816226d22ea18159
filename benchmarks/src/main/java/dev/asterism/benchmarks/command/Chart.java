package dev.asterism.benchmarks.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Draws a race's warm times as pairs of bars, in SVG. */
final class Chart {
    private static final int WIDTH = 720;
    private static final int LEFT = 110;
    private static final int TOP = 58;
    private static final int LONGEST_BAR = 520;
    private static final int ROW = 30;
    private static final String OURS = "#2f5fd0";
    private static final String THEIRS = "#b4b9c2";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static void write(String title, Results results, Path file) throws IOException {
        Files.writeString(file, new Chart().draw(title, results));
    }

    private String draw(String title, Results results) {
        List<Lane> lanes = results.lanes();
        double longest = lanes.stream()
                .mapToDouble(lane -> Math.max(Lane.warm(lane.ours()), Lane.warm(lane.theirs())))
                .max()
                .orElse(1);
        int height = TOP + ROW * lanes.size() + 6;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>",
                WIDTH, height);
        add("<rect width='%d' height='%d' fill='white'/>", WIDTH, height);
        add("<text x='12' y='20' font-size='13' font-weight='bold'>%s</text>", escape(title));
        bar(LEFT, 32, 11, OURS, "Asterism");
        bar(LEFT + 90, 32, 11, THEIRS, results.peer().label() + "; median milliseconds, shorter is better");
        int y = TOP;
        for (Lane lane : lanes) {
            double ours = Lane.warm(lane.ours());
            double theirs = Lane.warm(lane.theirs());
            add(
                    "<text x='%d' y='%d' text-anchor='end'>%s</text>",
                    LEFT - 8, y + 15, escape(lane.query().name()));
            bar(
                    LEFT,
                    y,
                    LONGEST_BAR * ours / longest,
                    OURS,
                    String.format(Locale.ROOT, "%.1f (%.2f)", ours, lane.ratio()));
            bar(LEFT, y + 12, LONGEST_BAR * theirs / longest, THEIRS, String.format(Locale.ROOT, "%.1f", theirs));
            y += ROW;
        }
        return svg.append("</svg>\n").toString();
    }

    private void bar(int x, int y, double length, String colour, String label) {
        add("<rect x='%d' y='%d' width='%.1f' height='11' fill='%s'/>", x, y, length, colour);
        add("<text x='%.1f' y='%d'>%s</text>", x + length + 5, y + 10, escape(label));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
