package dev.asterism.server.shell;

import dev.asterism.server.output.OutputFormat;

/**
 * How a runner shows what statements give.
 *
 * @param maxRows the most rows of a table on a terminal, or {@link OutputFormat#ALL_ROWS}
 * @param timing whether each statement's time follows it
 */
public record Presentation(OutputFormat format, int maxRows, boolean timing) {
    public static final int USUAL_ROWS = 40;

    Presentation withFormat(OutputFormat format) {
        return new Presentation(format, maxRows, timing);
    }

    Presentation withMaxRows(int maxRows) {
        return new Presentation(format, maxRows, timing);
    }

    Presentation withTiming(boolean timing) {
        return new Presentation(format, maxRows, timing);
    }
}
