package dev.asterism.server.output;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one result into text, a row at a time. Each method appends what is ready to be shown. */
public interface RowPrinter {
    void row(List<@Nullable String> values, StringBuilder out);

    /** Counts the next row and returns true, if the printer has no use for its values. */
    default boolean skipsRow() {
        return false;
    }

    void end(StringBuilder out);
}
