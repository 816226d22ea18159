package dev.asterism.server.output;

import dev.asterism.server.terminal.Quantities;
import dev.asterism.server.terminal.VisibleText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each value whole, on a line of its own: for rows that are too wide for a table. */
final class LinesPrinter implements RowPrinter {
    private final List<String> labels;
    private long rowCount;

    LinesPrinter(List<Heading> headings) {
        List<String> names = headings.stream()
                .map(heading -> VisibleText.of(heading.label()))
                .toList();
        int width = names.stream().mapToInt(VisibleText::width).max().orElse(0);
        labels = names.stream()
                .map(name -> VisibleText.padding(name, width) + name + " = ")
                .toList();
    }

    @Override
    public void row(List<@Nullable String> values, StringBuilder out) {
        rowCount++;
        for (int index = 0; index < labels.size(); index++) {
            String value = values.get(index);
            out.append(labels.get(index))
                    .append(value == null ? "NULL" : VisibleText.of(value))
                    .append('\n');
        }
        out.append('\n');
    }

    @Override
    public void end(StringBuilder out) {
        out.append('(').append(Quantities.count(rowCount, "row")).append(")\n");
    }
}
