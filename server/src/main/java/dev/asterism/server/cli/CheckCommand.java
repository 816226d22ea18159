package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.engine.IntegrityReport;
import dev.asterism.jdbc.error.SqlErrors;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Verifies a stored database. */
@Command(
        name = "check",
        mixinStandardHelpOptions = true,
        description = "Verifies every checksum and invariant of a database.",
        footerHeading = "%nExample:%n",
        footer = "  asterism check sales")
final class CheckCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The database, which must not be open. It is not changed.")
    private @Nullable Path data;

    @Override
    public Integer call() throws SQLException {
        IntegrityReport report = Database.check(Objects.requireNonNull(data));
        if (!report.problems().isEmpty()) {
            report.problems().forEach(problem -> err().println("Error: " + SqlErrors.oneLine(problem)));
            return ExitCode.SOFTWARE;
        }
        out().println("No problems. " + contents(report.tables(), report.rows(), report.files(), report.bytes()));
        return ExitCode.OK;
    }

    static String contents(long tables, long rows, long files, long bytes) {
        return String.format(
                Locale.ROOT, "Tables: %,d; rows: %,d; files: %,d; bytes: %,d.", tables, rows, files, bytes);
    }
}
