package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.engine.IntegrityReport;
import dev.asterism.jdbc.error.SqlErrors;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Verifies a stored database. */
@Command(
        name = "check",
        mixinStandardHelpOptions = true,
        description = "Verifies every checksum and invariant of a database.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The database, which must not be open. It is not changed.")
    private @Nullable Path data;

    @Override
    public Integer call() throws SQLException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        IntegrityReport report = Database.check(Objects.requireNonNull(data));
        if (!report.problems().isEmpty()) {
            report.problems().forEach(problem -> command.getErr().println("Error: " + SqlErrors.oneLine(problem)));
            return ExitCode.SOFTWARE;
        }
        command.getOut()
                .println(String.format(
                        Locale.ROOT,
                        "No problems. Tables: %,d; rows: %,d; files: %,d; bytes: %,d.",
                        report.tables(),
                        report.rows(),
                        report.files(),
                        report.bytes()));
        return ExitCode.OK;
    }
}
