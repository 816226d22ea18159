package dev.asterism.server.shell;

import java.util.List;

/** How results are printed. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON;

    RowPrinter printer(List<RowPrinter.Heading> headings) {
        return switch (this) {
            case TABLE -> new TablePrinter(headings);
            case CSV -> new CsvPrinter(headings);
            case JSON -> new JsonPrinter(headings);
        };
    }
}
