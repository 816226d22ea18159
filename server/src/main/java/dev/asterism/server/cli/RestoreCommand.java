package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.engine.IntegrityReport;
import dev.asterism.engine.RestoreReport;
import dev.asterism.server.terminal.ProgressBar;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Makes a database from a backup. */
@Command(
        name = "restore",
        mixinStandardHelpOptions = true,
        description = {
            "Makes a new database from a backup.",
            "Every checksum is verified. The backup is only read, and nothing is overwritten."
        },
        footerHeading = "%nExample:%n",
        footer = "  asterism restore /backups/monday sales")
final class RestoreCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "BACKUP", description = "The folder of the backup.")
    private @Nullable Path backup;

    @Parameters(index = "1", paramLabel = "DIR", description = "A folder that is missing or empty.")
    private @Nullable Path data;

    private volatile double share;

    @Override
    public Integer call() throws IOException, SQLException {
        RestoreReport restored;
        try (ProgressBar progress = new ProgressBar(screen(), err())) {
            progress.show(() -> new ProgressBar.Stage("Copying", OptionalDouble.of(share)));
            restored = Interruption.guard(
                    Thread.currentThread()::interrupt,
                    () -> Database.restore(
                            Objects.requireNonNull(backup), Objects.requireNonNull(data), done -> share = done));
        }
        IntegrityReport copy = restored.contents();
        out().println("Restored to " + VisibleText.of(String.valueOf(data)) + ", and verified. "
                + CheckCommand.contents(copy.tables(), copy.rows(), copy.files(), copy.bytes()));
        if (!restored.users().isEmpty()) {
            out().println("These users have their grants, but no password, since a backup holds none: "
                    + VisibleText.of(String.join(", ", restored.users())));
            out().println(
                            "Before they can log in, run ALTER USER name PASSWORD '...' for each, or serve with --users and the"
                                    + " old file of users. That is LOGINS in the old database's folder, unless its server had --users.");
        }
        return ExitCode.OK;
    }
}
