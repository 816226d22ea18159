package dev.asterism.server.output;

import dev.asterism.server.terminal.Screen;
import java.util.List;

/** How results are printed. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON,
    LINES;

    /** Stands for no limit on the rows of a table. */
    public static final int ALL_ROWS = 0;

    /** Whether a program reads the output, which must then hold nothing but results. */
    public boolean isForPrograms() {
        return this == CSV || this == JSON;
    }

    /** Only a table on a terminal is held to {@code maxRows}, and to the terminal's width. */
    public RowPrinter printer(List<Heading> headings, Screen screen, int maxRows) {
        boolean onTerminal = screen.isTerminal(Screen.Channel.OUTPUT);
        return switch (this) {
            case TABLE -> onTerminal ? new BoxPrinter(headings, screen, maxRows) : new TablePrinter(headings);
            case CSV -> new CsvPrinter(headings, onTerminal);
            case JSON -> new JsonPrinter(headings);
            case LINES -> new LinesPrinter(headings);
        };
    }
}
