package dev.asterism.server.cli;

import dev.asterism.engine.file.FileAccess;
import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.server.terminal.ProgressBar;
import dev.asterism.server.terminal.Quantities;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sends files of this machine to a table. */
@Command(
        name = "load",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {
            "Loads a CSV, JSON, Excel or Parquet file of this machine into a table.",
            "A missing table is made, with inferred types. All rows are loaded, or none. The options are those of COPY; what they leave open is detected."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  asterism load jdbc:asterism:file:sales sale sales.csv",
            "  asterism load jdbc:asterism://127.0.0.1:8765 sale 2024-*.parquet",
            "  asterism load jdbc:asterism:file:sales sale march.csv --date-order DMY"
        })
final class LoadCommand extends ClientCommand {
    private static final Path STANDARD_INPUT = Path.of("-");

    @Parameters(
            index = "1",
            paramLabel = "TABLE",
            description = "The table's name as SQL writes it, with its schema if need be.")
    private String table = "";

    @Parameters(
            index = "2..*",
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "The files or folders, or - for standard input. A new table takes its columns from the first.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "csv, text (PostgreSQL's), json, xlsx or parquet.")
    private @Nullable String format;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "What separates fields; \\t is a tab.")
    private @Nullable String delimiter;

    @Option(names = "--header", negatable = true, description = "Whether a line names the columns.")
    private @Nullable Boolean header;

    @Option(names = "--quote", paramLabel = "CHAR", description = "What encloses a field; empty for nothing.")
    private @Nullable String quote;

    @Option(names = "--escape", paramLabel = "CHAR", description = "What makes a quote literal inside quotes.")
    private @Nullable String escape;

    @Option(names = "--null", paramLabel = "TEXT", description = "The field that means NULL.")
    private @Nullable String nullText;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as UTF-8 or windows-1252.")
    private @Nullable String encoding;

    @Option(names = "--date-order", paramLabel = "ORDER", description = "DMY, MDY or YMD: how to read 01/02/2024.")
    private @Nullable String dateOrder;

    @Option(names = "--decimal-separator", paramLabel = "CHAR", description = "A point or a comma.")
    private @Nullable String decimalSeparator;

    @Option(names = "--skip", paramLabel = "LINES", description = "How many lines to pass over at the start.")
    private @Nullable Integer skip;

    @Option(names = "--footer", paramLabel = "LINES", description = "How many lines to leave out at the end.")
    private @Nullable Integer footer;

    @Option(names = "--comment", paramLabel = "TEXT", description = "What a comment line begins with; empty for none.")
    private @Nullable String comment;

    @Option(names = "--null-padding", description = "Fills short rows, and columns that the file lacks, with NULLs.")
    private @Nullable Boolean nullPadding;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook, if not the first.")
    private @Nullable String sheet;

    @Option(names = "--epoch-unit", paramLabel = "UNIT", description = "s, ms, us or ns: what JSON counts from 1970.")
    private @Nullable String epochUnit;

    @Option(names = "--keep-blank-rows", description = "Loads a line of nothing but delimiters as a row of NULLs.")
    private @Nullable Boolean keepBlankRows;

    @Option(names = "--all-varchar", description = "Makes every column of a new table text.")
    private @Nullable Boolean allVarchar;

    @Option(names = "--filename", paramLabel = "COLUMN", description = "Fills this column with each file's name.")
    private @Nullable String filename;

    @Option(
            names = "--hive-partitioning",
            negatable = true,
            description = "Whether folders such as yr=2024 fill a column.")
    private @Nullable Boolean hivePartitioning;

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Writes bad rows to this file, and loads the others.")
    private @Nullable Path rejects;

    @Override
    public Integer call() throws IOException, SQLException {
        files = files.stream()
                .flatMap(file ->
                        Files.isDirectory(file) ? FileAccess.dataFiles(file, options()).stream() : Stream.of(file))
                .toList();
        if (rejects != null && files.size() > 1) {
            throw misuse("--rejects goes with one FILE at a time");
        }
        url();
        // Before connecting, which may make a database.
        for (Path file : files) {
            if (!file.equals(STANDARD_INPUT) && Files.notExists(file)) {
                throw new IOException("Cannot read " + file + ": no such file");
            }
        }
        try (AsterismConnection connection = connect();
                ProgressBar progress = new ProgressBar(screen(), err())) {
            out().println(VisibleText.of(Interruption.guard(connection::cancel, () -> loadAll(connection, progress))));
        }
        return ExitCode.OK;
    }

    /** Returns the line that tells the outcome. */
    private String loadAll(AsterismConnection connection, ProgressBar progress) throws SQLException {
        long start = System.nanoTime();
        long rows = 0;
        long rejected = 0;
        boolean created = false;
        connection.setAutoCommit(files.size() == 1);
        for (Path file : files) {
            AsterismConnection.Loaded loaded = load(connection, file, progress);
            String source = files.size() == 1 ? "" : file + ": ";
            loaded.notices().forEach(notice -> err().println(VisibleText.of(source + notice)));
            rows += loaded.rows();
            rejected += loaded.rejectedRows();
            created |= loaded.created();
        }
        connection.setAutoCommit(true);
        return "Loaded " + Quantities.count(rows, "row") + " into " + (created ? "the new table " : "") + table + " in "
                + Quantities.timeSince(start)
                + (rejected == 0 ? "" : "; " + Quantities.count(rejected, "bad row") + " went to " + rejects);
    }

    private AsterismConnection.Loaded load(AsterismConnection connection, Path file, ProgressBar progress)
            throws SQLException {
        long size = file.equals(STANDARD_INPUT) ? 0 : file.toFile().length();
        AtomicLong sent = new AtomicLong();
        progress.show(() -> {
            long bytes = sent.get();
            if (bytes > 0 && bytes < size) {
                return new ProgressBar.Stage("Sending", OptionalDouble.of((double) bytes / size));
            }
            return new ProgressBar.Stage("Loading", connection.progress());
        });
        try {
            return file.equals(STANDARD_INPUT)
                    ? connection.load(table, System.in, "standard input", options(), sent::set)
                    : connection.load(table, file, options(), sent::set);
        } finally {
            progress.hide();
        }
    }

    private Map<String, String> options() {
        Map<String, String> options = new HashMap<>();
        add(options, "format", format);
        add(options, "delimiter", delimiter);
        add(options, "header", header);
        add(options, "quote", quote);
        add(options, "escape", escape);
        add(options, "null", nullText);
        add(options, "encoding", encoding);
        add(options, "date_order", dateOrder);
        add(options, "decimal_separator", decimalSeparator);
        add(options, "skip", skip);
        add(options, "footer", footer);
        add(options, "comment", comment);
        add(options, "null_padding", nullPadding);
        add(options, "sheet", sheet);
        add(options, "epoch_unit", epochUnit);
        add(options, "keep_blank_rows", keepBlankRows);
        add(options, "all_varchar", allVarchar);
        add(options, "filename", filename);
        add(options, "hive_partitioning", hivePartitioning);
        add(options, "rejects", rejects);
        return options;
    }

    private static void add(Map<String, String> options, String name, @Nullable Object value) {
        if (value != null) {
            options.put(name, value.toString());
        }
    }
}
