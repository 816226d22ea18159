package dev.asterism.server.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one result into text, a row at a time. Each method appends what is ready to be shown. */
interface RowPrinter {
    /** A column's label, and whether its values are numbers or booleans. */
    record Heading(String label, boolean number, boolean truth) {}

    void row(List<@Nullable String> values, StringBuilder out);

    void end(StringBuilder out);
}
