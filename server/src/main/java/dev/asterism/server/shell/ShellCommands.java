package dev.asterism.server.shell;

import dev.asterism.server.output.OutputFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The shell's own commands, which start with a backslash and end with their line. */
final class ShellCommands {
    static final List<String> NAMES = List.of(
            "\\?", "\\d", "\\di", "\\dn", "\\dt", "\\dv", "\\format", "\\i", "\\q", "\\rows", "\\timing", "\\x");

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
            Map.entry(".read", "\\i"));

    private static final String HELP = """
            End each statement with a semicolon. Tab completes a word, Ctrl-R searches the
            history, and Ctrl-C cancels a statement.
              \\d                tables and views; \\dt or \\dv for one kind
              \\d NAME           the columns of a table or a view
              \\di, \\dn          indexes; schemas
              \\format NAME      table, lines, csv or json
              \\x                switch between table and lines
              \\rows COUNT|all   how many rows of a table to show
              \\timing [on|off]  show how long each statement takes
              \\i FILE           run the statements in a file
              \\q                leave (or Ctrl-D)\
            """;
    private static final String RELATIONS =
            "SELECT table_schema AS schema, table_name AS name, lower(table_type) AS type,"
                    + " remarks AS comment FROM information_schema.tables WHERE table_type %s ORDER BY 1, 2";
    private static final String INDEXES = "SELECT table_schema AS schema, table_name AS \"table\", index_name AS name,"
            + " string_agg(column_name, ', ' ORDER BY ordinal_position) AS columns"
            + " FROM information_schema.index_columns GROUP BY 1, 2, 3 ORDER BY 1, 2, 3";

    private final StatementRunner runner;

    /** A command by its own name, and the rest of its line. */
    record Call(String name, String argument) {}

    ShellCommands(StatementRunner runner) {
        this.runner = runner;
    }

    /** Empty for input that is SQL. */
    static Optional<Call> parse(String input) {
        String line = input.strip();
        String[] words = (line.endsWith(";") ? line.substring(0, line.length() - 1) : line).split("\\s+", 2);
        String name = words[0].toLowerCase(Locale.ROOT);
        String argument = words.length > 1 ? words[1].strip() : "";
        return name.startsWith("\\") || name.startsWith(".") || (ALIASES.containsKey(name) && argument.isEmpty())
                ? Optional.of(new Call(ALIASES.getOrDefault(name, name), argument))
                : Optional.empty();
    }

    /** Returns false for the command to leave. */
    boolean run(Call call) {
        Presentation now = runner.presentation();
        String argument = call.argument();
        switch (call.name()) {
            case "\\q" -> {
                return false;
            }
            case "\\?" -> runner.tell(HELP);
            case "\\d" -> list(argument, RELATIONS.formatted("<> 'SYSTEM VIEW'"));
            case "\\dt" -> list(argument, RELATIONS.formatted("NOT LIKE '%VIEW'"));
            case "\\dv" -> list(argument, RELATIONS.formatted("= 'VIEW'"));
            case "\\di" -> list(argument, INDEXES);
            case "\\dn" -> report("SELECT schema_name AS name FROM information_schema.schemata ORDER BY 1");
            case "\\format" -> setFormat(argument);
            case "\\x" -> setFormat(now.format() == OutputFormat.LINES ? "table" : "lines");
            case "\\rows" -> setRows(argument.toLowerCase(Locale.ROOT));
            case "\\timing" ->
                setTiming(argument.isEmpty() ? (now.timing() ? "off" : "on") : argument.toLowerCase(Locale.ROOT));
            case "\\i" -> include(argument.replaceFirst("^(['\"])(.*)\\1$", "$2"));
            default -> runner.complain("Error: There is no command " + call.name() + "; \\? lists them");
        }
        return true;
    }

    private void list(String name, String listing) {
        report(name.isEmpty() ? listing : "DESCRIBE " + name);
    }

    private void report(String sql) {
        Presentation usual = runner.presentation();
        runner.present(usual.withMaxRows(OutputFormat.ALL_ROWS).withTiming(false));
        runner.runScript(sql, null);
        runner.present(usual);
    }

    private void setFormat(String name) {
        for (OutputFormat format : OutputFormat.values()) {
            if (format.name().equalsIgnoreCase(name)) {
                runner.present(runner.presentation().withFormat(format));
                runner.tell("Results are shown as " + name + ".");
                return;
            }
        }
        runner.complain("Error: \\format takes table, lines, csv or json");
    }

    private void setRows(String count) {
        if (count.matches("all|[1-9][0-9]{0,5}")) {
            runner.present(runner.presentation()
                    .withMaxRows(count.equals("all") ? OutputFormat.ALL_ROWS : Integer.parseInt(count)));
            runner.tell("Tables show " + count + " rows.");
        } else {
            runner.complain("Error: \\rows takes a number from 1 to 999999, or all");
        }
    }

    private void setTiming(String state) {
        if (state.matches("on|off")) {
            runner.present(runner.presentation().withTiming(state.equals("on")));
            runner.tell("Timing is " + state + ".");
        } else {
            runner.complain("Error: \\timing takes on or off");
        }
    }

    private void include(String file) {
        if (file.isEmpty()) {
            runner.complain("Error: \\i takes the name of a file");
            return;
        }
        try {
            runner.runScript(ScriptText.read(Path.of(file), StandardCharsets.UTF_8), file);
        } catch (IOException e) {
            runner.complain(ErrorLine.of(e));
        } catch (InvalidPathException e) {
            runner.complain("Error: " + file + " is no file name");
        }
    }
}
