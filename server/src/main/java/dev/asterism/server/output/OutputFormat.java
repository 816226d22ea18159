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

    /** For output that goes to no terminal. */
    public RowPrinter printer(List<Heading> headings) {
        return switch (this) {
            case TABLE -> new TablePrinter(headings);
            case CSV -> new CsvPrinter(headings, false);
            case JSON -> new JsonPrinter(headings);
            case LINES -> new LinesPrinter(headings);
        };
    }

    /** Only a table on a terminal is held to {@code maxRows}, and to the terminal's width. */
    public RowPrinter printer(List<Heading> headings, Screen screen, int maxRows) {
        boolean onTerminal = screen.isTerminal(Screen.Channel.OUTPUT);
        if (onTerminal && this == TABLE) {
            return new BoxPrinter(headings, screen, maxRows);
        }
        return onTerminal && this == CSV ? new CsvPrinter(headings, true) : printer(headings);
    }
}
