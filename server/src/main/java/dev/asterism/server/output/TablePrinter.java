package dev.asterism.server.output;

import dev.asterism.server.terminal.VisibleText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An aligned table in plain text, with every value whole. The first rows set the widths, so that a long result streams. */
final class TablePrinter implements RowPrinter {
    private static final int MEASURED_ROWS = 1000;
    /** One long value does not pad all the others beyond this. */
    private static final int WIDEST_PADDING = 120;

    private final List<Heading> headings;
    private final int[] widths;
    private final List<List<String>> held = new ArrayList<>();
    private long rowCount;

    TablePrinter(List<Heading> headings) {
        this.headings = headings;
        this.widths = new int[headings.size()];
        hold(headings.stream().map(heading -> VisibleText.of(heading.label())).toList());
    }

    @Override
    public void row(List<@Nullable String> values, StringBuilder out) {
        List<String> cells = values.stream()
                .map(value -> value == null ? "NULL" : VisibleText.of(value))
                .toList();
        if (++rowCount <= MEASURED_ROWS) {
            hold(cells);
        } else {
            release(out);
            line(cells, out);
        }
    }

    @Override
    public void end(StringBuilder out) {
        release(out);
        out.append('(').append(rowCount).append(rowCount == 1 ? " row)\n" : " rows)\n");
    }

    private void hold(List<String> cells) {
        held.add(cells);
        Arrays.setAll(
                widths,
                index -> Math.max(widths[index], Math.min(WIDEST_PADDING, VisibleText.width(cells.get(index)))));
    }

    private void release(StringBuilder out) {
        if (!held.isEmpty()) {
            line(held.get(0), out);
            out.append(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
            held.stream().skip(1).forEach(cells -> line(cells, out));
            held.clear();
        }
    }

    private void line(List<String> cells, StringBuilder out) {
        for (int index = 0; index < widths.length; index++) {
            String cell = cells.get(index);
            String padding = VisibleText.padding(cell, widths[index]);
            out.append(index > 0 ? " | " : "");
            if (headings.get(index).number()) {
                out.append(padding).append(cell);
            } else {
                out.append(cell).append(index + 1 < widths.length ? padding : "");
            }
        }
        out.append('\n');
    }
}
