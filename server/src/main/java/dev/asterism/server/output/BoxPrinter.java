package dev.asterism.server.output;

import dev.asterism.server.terminal.Ink;
import dev.asterism.server.terminal.Quantities;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A framed table that fits a terminal. Of a long result it shows the first and the last rows, and counts the others. */
final class BoxPrinter implements RowPrinter {
    /** With no limit on rows, so many set the widths, and the rest stream. */
    private static final int MEASURED_ROWS = 1000;
    /** Making text of every value to keep only the last is slow. Past this, rows are only counted. */
    private static final int FOLLOWED_ROWS = 100_000;
    /** In a result this short, long values go on over several lines. */
    private static final int FEW_ROWS = 10;

    private static final int LINES_OF_A_VALUE = 20;
    private static final int LONGEST_VALUE = 10_000;
    private static final String NULL = "NULL";

    private final List<Heading> headings;
    private final Screen screen;
    private final int maxRows;
    private final List<List<@Nullable String>> first = new ArrayList<>();
    private final Deque<List<@Nullable String>> last = new ArrayDeque<>();
    private List<BoxLayout.Column> columns = List.of();
    private int linesOfAValue = LINES_OF_A_VALUE;
    private long rowCount;

    BoxPrinter(List<Heading> headings, Screen screen, int maxRows) {
        this.headings = headings;
        this.screen = screen;
        this.maxRows = maxRows;
    }

    @Override
    public boolean skipsRow() {
        if (maxRows == OutputFormat.ALL_ROWS || rowCount < Math.max(maxRows, FOLLOWED_ROWS)) {
            return false;
        }
        last.clear();
        rowCount++;
        return true;
    }

    @Override
    public void row(List<@Nullable String> values, StringBuilder out) {
        List<@Nullable String> cells = new ArrayList<>(values.size());
        for (String value : values) {
            cells.add(value == null ? null : VisibleText.of(VisibleText.cut(value, LONGEST_VALUE)));
        }
        if (++rowCount <= (maxRows == OutputFormat.ALL_ROWS ? MEASURED_ROWS : maxRows)) {
            first.add(cells);
        } else if (maxRows == OutputFormat.ALL_ROWS) {
            start(out);
            line(cells, out);
        } else {
            last.addLast(cells);
            if (last.size() > maxRows / 2) {
                last.removeFirst();
            }
        }
    }

    @Override
    public void end(StringBuilder out) {
        boolean shortened = maxRows != OutputFormat.ALL_ROWS && rowCount > maxRows;
        while (!last.isEmpty() && first.size() > maxRows - maxRows / 2) {
            List<@Nullable String> row = first.remove(first.size() - 1);
            if (last.size() < maxRows / 2) {
                last.addFirst(row);
            }
        }
        if (maxRows != OutputFormat.ALL_ROWS && rowCount > FEW_ROWS && headings.size() > 1) {
            linesOfAValue = 1;
        }
        start(out);
        if (shortened) {
            across(column -> centred("·", column.width(), Ink.FAINT), out);
        }
        last.forEach(row -> line(row, out));
        rule("└", "┴", "┘", out);
        footer(shortened, out);
    }

    /** Settles the widths and prints what was held back for that, unless it is done. */
    private void start(StringBuilder out) {
        if (!columns.isEmpty()) {
            return;
        }
        columns = BoxLayout.fit(
                IntStream.range(0, headings.size()).mapToObj(this::need).toList(), screen.width());
        rule("┌", "┬", "┐", out);
        across(
                column -> centred(
                        column.index() == BoxLayout.GAP
                                ? VisibleText.ELLIPSIS
                                : VisibleText.of(heading(column).label()),
                        column.width(),
                        Ink.BOLD),
                out);
        across(
                column -> centred(
                        column.index() == BoxLayout.GAP ? "" : heading(column).typeName(), column.width(), Ink.FAINT),
                out);
        rule("├", "┼", "┤", out);
        first.forEach(row -> line(row, out));
    }

    private BoxLayout.Need need(int index) {
        Heading heading = headings.get(index);
        int values = Stream.concat(first.stream(), last.stream())
                .mapToInt(row -> VisibleText.width(Objects.requireNonNullElse(row.get(index), NULL)))
                .max()
                .orElse(0);
        int labels = Math.max(
                VisibleText.width(VisibleText.of(heading.label())),
                heading.typeName().length());
        return new BoxLayout.Need(Math.max(values, labels), heading.mayBeCut() ? 0 : values);
    }

    private void line(List<@Nullable String> cells, StringBuilder out) {
        Map<BoxLayout.Column, List<String>> lines = new HashMap<>();
        int height = 1;
        for (BoxLayout.Column column : columns) {
            lines.put(column, linesOf(column, cells));
            height = Math.max(height, lines.get(column).size());
        }
        for (int line = 0; line < height; line++) {
            int number = line;
            across(
                    column -> {
                        List<String> own = lines.getOrDefault(column, List.of());
                        return number < own.size() ? own.get(number) : " ".repeat(column.width());
                    },
                    out);
        }
    }

    private List<String> linesOf(BoxLayout.Column column, List<@Nullable String> cells) {
        if (column.index() == BoxLayout.GAP) {
            return List.of(Ink.FAINT.on(screen, VisibleText.ELLIPSIS));
        }
        String value = cells.get(column.index());
        List<String> lines = new ArrayList<>();
        for (String text : VisibleText.wrap(Objects.requireNonNullElse(value, NULL), column.width(), linesOfAValue)) {
            String padding = VisibleText.padding(text, column.width());
            String shown = value == null ? Ink.FAINT.on(screen, text) : text;
            lines.add(heading(column).number() ? padding + shown : shown + padding);
        }
        return lines;
    }

    private String centred(String text, int width, Ink ink) {
        String shown = VisibleText.cut(text, width);
        String padding = VisibleText.padding(shown, width);
        return padding.substring(0, padding.length() / 2)
                + ink.on(screen, shown)
                + padding.substring(padding.length() / 2);
    }

    private void across(Function<BoxLayout.Column, String> cell, StringBuilder out) {
        String bar = Ink.FAINT.on(screen, "│");
        for (BoxLayout.Column column : columns) {
            out.append(bar).append(' ').append(cell.apply(column)).append(' ');
        }
        out.append(bar).append('\n');
    }

    private void rule(String left, String between, String right, StringBuilder out) {
        String rule = columns.stream()
                .map(column -> "─".repeat(column.width() + 2))
                .collect(Collectors.joining(between, left, right));
        out.append(Ink.FAINT.on(screen, rule)).append('\n');
    }

    private void footer(boolean shortened, StringBuilder out) {
        long shownColumns = columns.stream()
                .filter(column -> column.index() != BoxLayout.GAP)
                .count();
        out.append(Quantities.count(rowCount, "row"));
        if (shortened) {
            out.append(" (").append(maxRows).append(" shown)");
        }
        if (shownColumns < headings.size()) {
            out.append(", ")
                    .append(Quantities.count(headings.size(), "column"))
                    .append(" (")
                    .append(shownColumns)
                    .append(" shown)");
        }
        out.append('\n');
    }

    private Heading heading(BoxLayout.Column column) {
        return headings.get(column.index());
    }
}
