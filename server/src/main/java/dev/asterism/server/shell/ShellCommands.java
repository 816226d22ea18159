package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.output.OutputFormat;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The shell's own commands, which start with a backslash and end with their line. */
final class ShellCommands {
    static final List<String> NAMES = Stream.of(
                    "? copy d df di dm dn ds dt dv e echo format i o q rows timing x".split(" "))
            .map(name -> "\\" + name)
            .toList();

    /** What the users of other shells will try. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("help", "\\?"),
            Map.entry("\\h", "\\?"),
            Map.entry(".help", "\\?"),
            Map.entry("quit", "\\q"),
            Map.entry("exit", "\\q"),
            Map.entry(".quit", "\\q"),
            Map.entry(".exit", "\\q"),
            Map.entry(".tables", "\\d"),
            Map.entry(".schema", "\\d"),
            Map.entry(".mode", "\\format"),
            Map.entry(".maxrows", "\\rows"),
            Map.entry(".timer", "\\timing"),
            Map.entry("\\edit", "\\e"),
            Map.entry("\\out", "\\o"),
            Map.entry("\\include", "\\i"),
            Map.entry("\\quit", "\\q"),
            Map.entry(".output", "\\o"),
            Map.entry(".read", "\\i"));

    private static final String HELP = """
            End each statement with a semicolon. Tab completes a word, Ctrl-R searches the
            history, and Ctrl-C cancels a statement.
              \\d                tables and views
              \\d NAME           the columns, definition and foreign keys of a table or a view
              \\dt [PATTERN]     tables, as in \\dt sales.order*; \\dv views, \\dm materialized
                                views, \\di indexes, \\ds sequences, \\df functions, \\dn schemas
              \\copy ...         COPY with a file of this machine: \\copy t FROM 'rows.csv'
              \\o [FILE]         send results to a file, or to the screen again
              \\e [FILE]         edit the last statement, or a file, and run it
              \\format NAME      table, lines, csv or json
              \\x                switch between table and lines
              \\rows COUNT|all   how many rows of a table to show
              \\timing [on|off]  show how long each statement takes
              \\i FILE           run the statements in a file
              \\q                leave (or Ctrl-D)\
            """;

    private final StatementRunner runner;

    /** A command by its own name, and the rest of its line. */
    record Call(String name, String argument) {
        /** The argument as the name of a file, which may be in quotes. */
        String file() throws SQLException {
            if (argument.isEmpty() || argument.startsWith("|")) {
                throw misuse(name + " takes the name of a file");
            }
            return unquoted(argument);
        }
    }

    ShellCommands(StatementRunner runner) {
        this.runner = runner;
    }

    /** Empty for input that is SQL. */
    static Optional<Call> parse(String input) {
        String line = input.strip();
        String[] words = (line.endsWith(";") ? line.substring(0, line.length() - 1) : line).split("\\s+", 2);
        String name = words[0].toLowerCase(Locale.ROOT).replaceFirst("^(\\\\d.?)\\+$", "$1");
        String argument = words.length > 1 ? words[1].strip() : "";
        return name.startsWith("\\") || name.startsWith(".") || (ALIASES.containsKey(name) && argument.isEmpty())
                ? Optional.of(new Call(ALIASES.getOrDefault(name, name), argument))
                : Optional.empty();
    }

    /** What was typed as a script would have it, with a backslash in the place of another shell's command. */
    static String spelledOut(String input) {
        return parse(input)
                .filter(call -> !input.strip().startsWith("\\"))
                .map(call -> (call.name().startsWith("\\") ? "" : "\\") + call.name() + " " + call.argument())
                .orElse(input);
    }

    void run(Call call) throws SQLException, IOException {
        Presentation now = runner.presentation();
        String argument = call.argument();
        switch (call.name()) {
            case "\\?" -> runner.tell(HELP);
            case "\\format" -> setFormat(argument);
            case "\\x" ->
                setFormat(
                        argument.equals("off") || (now.format() == OutputFormat.LINES && !argument.equals("on"))
                                ? "table"
                                : "lines");
            case "\\rows" -> setRows(argument.toLowerCase(Locale.ROOT));
            case "\\timing" ->
                setTiming(argument.isEmpty() ? (now.timing() ? "off" : "on") : argument.toLowerCase(Locale.ROOT));
            case "\\o" -> runner.sendResultsTo(argument.isEmpty() ? null : LocalFiles.create(call.file()));
            case "\\echo" -> runner.echo(unquoted(argument));
            case "\\copy" ->
                throw misuse(
                        "Write \\copy TABLE FROM 'FILE' or \\copy TABLE TO 'FILE', with perhaps the options of COPY");
            case "\\e" -> throw misuse("\\e works only at the shell's prompt");
            case "\\c", "\\connect" ->
                throw SqlErrors.of(
                        SqlErrors.NOT_SUPPORTED, "\\connect is not supported, since the URL names the one database");
            default -> {
                if (!new CatalogReports(runner).show(call.name(), argument)) {
                    throw SqlErrors.of(
                            SqlErrors.NOT_SUPPORTED,
                            SqlErrors.oneLine("There is no command " + call.name() + "; \\? lists them"));
                }
            }
        }
    }

    private static String unquoted(String text) {
        return text.replaceFirst("^(['\"])(.*)\\1$", "$2");
    }

    private static SQLException misuse(String advice) {
        return SqlErrors.of(SqlErrors.INVALID_ARGUMENT, advice);
    }

    private void setFormat(String name) throws SQLException {
        for (OutputFormat format : OutputFormat.values()) {
            if (format.name().equalsIgnoreCase(name)) {
                runner.present(runner.presentation().withFormat(format));
                runner.tell("Results are shown as " + name + ".");
                return;
            }
        }
        throw misuse("\\format takes table, lines, csv or json");
    }

    private void setRows(String count) throws SQLException {
        if (count.matches("all|[1-9][0-9]{0,5}")) {
            runner.present(runner.presentation()
                    .withMaxRows(count.equals("all") ? OutputFormat.ALL_ROWS : Integer.parseInt(count)));
            runner.tell("Tables show " + count + " rows.");
        } else {
            throw misuse("\\rows takes a number from 1 to 999999, or all");
        }
    }

    private void setTiming(String state) throws SQLException {
        if (state.matches("on|off")) {
            runner.present(runner.presentation().withTiming(state.equals("on")));
            runner.tell("Timing is " + state + ".");
        } else {
            throw misuse("\\timing takes on or off");
        }
    }
}
