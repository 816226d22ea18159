package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs scripts as {@code psql} does: statements, backslash commands and the rows of {@code COPY}. */
public final class ScriptRunner {
    private static final int MOST_NESTED = 32;
    private static final Pattern ENDS_TRANSACTION = Pattern.compile("(?is)(commit|end)\\b.*");
    private static final Pattern ROLLS_BACK = Pattern.compile("(?is)(rollback|abort)\\b.*");
    private static final Pattern GIVES_AWAY = Pattern.compile("(?s)ALTER .* OWNER TO .*");
    private static final Pattern ABSENT_ROLE = Pattern.compile("role \".*\" does not exist");

    /** How a script ended. */
    public enum Outcome {
        DONE,
        FAILED,
        /** By {@code \q}. */
        LEFT
    }

    private final StatementRunner runner;
    private final ShellCommands commands;
    private final Set<String> absentOwners = new HashSet<>();
    private boolean keepsGoing;
    private FailureList failures = new FailureList();
    private int nested;
    /** The key of {@code \restrict}, with which a dump makes sure that nothing in it is run as a command. */
    private @Nullable String restriction;

    private boolean transactionFailed;

    /** One that keeps going runs what follows a failure, and lists the failures at the end. */
    public ScriptRunner(StatementRunner runner, boolean keepsGoing) {
        this.runner = runner;
        this.keepsGoing = keepsGoing;
        this.commands = new ShellCommands(runner);
    }

    /** With {@code rowsOnStandardInput}, the rows of {@code COPY ... FROM STDIN} come from there and not from the script. */
    public Outcome run(ScriptText script, boolean rowsOnStandardInput) {
        runner.resume();
        failures = new FailureList();
        restriction = null;
        transactionFailed = false;
        Outcome outcome = runSteps(script, rowsOnStandardInput);
        if (failures.isEmpty()) {
            return outcome;
        }
        failures.lines().forEach(runner::complain);
        return Outcome.FAILED;
    }

    private Outcome runSteps(ScriptText script, boolean rowsOnStandardInput) {
        ScriptReader reader = new ScriptReader(script);
        try {
            for (ScriptReader.Step step = reader.next(); step != null; step = reader.next()) {
                Outcome outcome;
                try {
                    outcome = runStep(step, script, reader, rowsOnStandardInput);
                } catch (SQLException failure) {
                    outcome = report(failure, step, script.file());
                }
                if (outcome != Outcome.DONE) {
                    return outcome;
                }
            }
            return Outcome.DONE;
        } catch (IOException | SQLException failure) {
            runner.complain(ErrorLine.of(failure));
            return Outcome.FAILED;
        }
    }

    private Outcome report(SQLException failure, ScriptReader.Step step, @Nullable Path file) throws SQLException {
        String place = (file == null ? "line " : file + ":") + step.line();
        runner.complain(ErrorLine.at(file == null && !keepsGoing ? "" : " in the statement at " + place, failure));
        runner.pointAt(failure, step.text());
        if (!keepsGoing || runner.isCancelled() || runner.connection().isClosed()) {
            return Outcome.FAILED;
        }
        failures.add(place, failure);
        if (runner.connection().inTransaction() && !transactionFailed) {
            transactionFailed = true;
            runner.tell("The rest of its transaction is skipped, and nothing of it is committed.");
        }
        return Outcome.DONE;
    }

    private Outcome runStep(ScriptReader.Step step, ScriptText script, ScriptReader reader, boolean rowsOnStandardInput)
            throws SQLException, IOException {
        CopyStatement copy = CopyStatement.of(step).orElse(null);
        if (copy != null && copy.readsScript() && !rowsOnStandardInput) {
            String name = "the rows after line " + script.lineNumber();
            InputStream rows = reader.rows();
            try {
                if (mayRun(step)) {
                    runner.copyIn(copy.sql(), rows, name);
                }
            } finally {
                // A fault of the script itself takes the place of the statement's, and ends the run.
                rows.close();
            }
        } else if (copy != null) {
            if (mayRun(step)) {
                copy(copy.readsScript() ? copy.fromStandardInput() : copy);
            }
        } else if (step.isCommand()) {
            return runCommand(step, script.file());
        } else if (transactionFailed) {
            endFailedTransaction(step.text());
        } else if (!script.isDeclaration(step.text())) {
            runStatement(step.text(), script.isDump());
        }
        return Outcome.DONE;
    }

    /** A dump names the owners of its objects, but makes no roles. What an absent role owned stays with whoever restores it. */
    private void runStatement(String sql, boolean inDump) throws SQLException, IOException {
        try {
            runner.run(sql);
        } catch (SQLException failure) {
            String problem = FailureList.problem(failure);
            if (!inDump
                    || !GIVES_AWAY.matcher(sql).matches()
                    || !ABSENT_ROLE.matcher(problem).matches()) {
                throw failure;
            }
            if (absentOwners.add(problem)) {
                runner.tell(VisibleText.of("Notice: " + problem + ", so what it owned is yours"));
            }
        }
    }

    private boolean mayRun(ScriptReader.Step step) throws SQLException {
        if (step.isCommand()) {
            requireUnrestricted();
        }
        return !transactionFailed;
    }

    private void requireUnrestricted() throws SQLException {
        if (restriction != null) {
            throw SqlErrors.of(
                    SqlErrors.NOT_ALLOWED, "After \\restrict, the only command is \\unrestrict with the same key");
        }
    }

    /** As in PostgreSQL, a script commits all of a transaction or none. */
    private void endFailedTransaction(String sql) throws SQLException, IOException {
        boolean rollsBack = ROLLS_BACK.matcher(sql).matches();
        if (rollsBack || ENDS_TRANSACTION.matcher(sql).matches()) {
            runner.run(rollsBack ? sql : "ROLLBACK");
            transactionFailed = false;
        }
    }

    private void copy(CopyStatement copy) throws SQLException, IOException {
        if (!copy.loads()) {
            runner.copyOut(copy);
        } else if (copy.place() == CopyStatement.Place.FILE) {
            try (InputStream rows = LocalFiles.read(copy.file())) {
                runner.copyIn(copy.sql(), rows, copy.file());
            }
        } else {
            runner.copyIn(copy.sql(), System.in, "standard input");
        }
    }

    /** Runs the commands that steer a script, and hands on the others. */
    private Outcome runCommand(ScriptReader.Step step, @Nullable Path file) throws SQLException, IOException {
        ShellCommands.Call call = ShellCommands.parse(step.text()).orElseThrow();
        if (call.name().equals("\\unrestrict") && call.argument().equals(restriction)) {
            restriction = null;
            return Outcome.DONE;
        }
        requireUnrestricted();
        switch (call.name()) {
            case "\\q" -> {
                return Outcome.LEFT;
            }
            case "\\i" -> {
                return include(LocalFiles.path(call.file()));
            }
            case "\\ir" -> {
                Path included = LocalFiles.path(call.file());
                return include(file == null ? included : file.resolveSibling(included));
            }
            case "\\restrict" -> restriction = call.argument();
            case "\\set" -> setVariable(call.argument());
            default -> commands.run(call);
        }
        return Outcome.DONE;
    }

    private void setVariable(String assignment) throws SQLException {
        if (!assignment.matches("ON_ERROR_STOP(?i)(\\s+(on|true|1|off|false|0))?")) {
            throw SqlErrors.of(
                    SqlErrors.NOT_SUPPORTED, "\\set of a variable other than ON_ERROR_STOP is not supported");
        }
        keepsGoing = assignment.matches("(?i).*\\s(off|false|0)");
    }

    /** The script's {@code \q} ends only that script. */
    private Outcome include(Path file) throws SQLException {
        if (nested == MOST_NESTED) {
            throw SqlErrors.of(
                    SqlErrors.INVALID_ARGUMENT, "Scripts include each other more than " + MOST_NESTED + " deep");
        }
        nested++;
        try (ScriptText script = ScriptText.of(file, null)) {
            return runSteps(script, false) == Outcome.FAILED ? Outcome.FAILED : Outcome.DONE;
        } catch (IOException e) {
            throw SqlErrors.of(SqlErrors.IO_ERROR, SqlErrors.oneLine(String.valueOf(e.getMessage())), e);
        } finally {
            nested--;
        }
    }
}
