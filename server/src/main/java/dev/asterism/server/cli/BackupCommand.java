package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.server.terminal.ProgressBar;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Has a database copy itself. */
@Command(
        name = "backup",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = {
            "Copies one snapshot of a database to a new folder.",
            "The database stays in use. The copy is verified, and is itself a database. Through a server it takes an admin, and DIR lies on the server, inside its --files."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  asterism backup jdbc:asterism:file:sales /backups/monday",
            "  asterism backup jdbc:asterism://127.0.0.1:8765 monday --user admin"
        })
final class BackupCommand extends ClientCommand {
    @Parameters(index = "1", paramLabel = "DIR", description = "A folder that is missing or empty.")
    private String folder = "";

    @Override
    public Integer call() throws IOException, SQLException {
        // Connecting would make a database, and a mistyped name would give a backup of nothing.
        if (url().target() instanceof DatabaseUrl.Folder source) {
            Database.requireStored(source.directory());
        }
        try (AsterismConnection connection = connect();
                Statement statement = connection.createStatement()) {
            String contents = Interruption.guard(statement::cancel, () -> {
                try (ProgressBar progress = new ProgressBar(screen(), err())) {
                    progress.show(() -> new ProgressBar.Stage("Copying", connection.progress()));
                    return contents(statement.executeQuery("BACKUP TO " + statement.enquoteLiteral(folder)));
                }
            });
            out().println("Backed up to " + VisibleText.of(folder) + ", and verified. " + contents);
        }
        return ExitCode.OK;
    }

    private static String contents(ResultSet copy) throws SQLException {
        copy.next();
        return CheckCommand.contents(
                copy.getLong("tables"), copy.getLong("rows"), copy.getLong("files"), copy.getLong("bytes"));
    }
}
