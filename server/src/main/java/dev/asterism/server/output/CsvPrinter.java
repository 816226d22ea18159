package dev.asterism.server.output;

import dev.asterism.server.terminal.VisibleText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field, and empty text is a pair of quotes. */
final class CsvPrinter implements RowPrinter {
    private final List<Heading> headings;
    private final boolean onTerminal;
    private boolean started;

    /** On a terminal, control characters are spelled out; anywhere else each value is exact. */
    CsvPrinter(List<Heading> headings, boolean onTerminal) {
        this.onTerminal = onTerminal;
        this.headings = headings;
    }

    @Override
    public void row(List<@Nullable String> values, StringBuilder out) {
        start(out);
        line(values, out);
    }

    @Override
    public void end(StringBuilder out) {
        start(out);
    }

    private void start(StringBuilder out) {
        if (!started) {
            started = true;
            line(headings.stream().map(Heading::label).toList(), out);
        }
    }

    private void line(List<? extends @Nullable String> values, StringBuilder out) {
        String separator = "";
        for (String value : values) {
            out.append(separator);
            separator = ",";
            if (value != null) {
                String field = needsQuotes(value) ? '"' + value.replace("\"", "\"\"") + '"' : value;
                out.append(onTerminal ? VisibleText.of(field) : field);
            }
        }
        out.append('\n');
    }

    private static boolean needsQuotes(String value) {
        return value.isEmpty() || value.chars().anyMatch(character -> ",\"\r\n".indexOf(character) >= 0);
    }
}
