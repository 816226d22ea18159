package dev.asterism.server.cli;

import dev.asterism.engine.activity.LoadLimits;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.http.Supervision;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of {@code serve} that bound and watch its load. */
final class LoadOptions {
    private static final int LARGEST = 100_000_000;
    private static final Supervision DEFAULTS = Supervision.defaults();

    @Option(names = "--max-connections", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int connections = DEFAULTS.limits().sessions();

    @Option(
            names = "--max-open-results",
            paramLabel = "N",
            description = "Unread results of one connection. Default: ${DEFAULT-VALUE}.")
    private int openResults = DEFAULTS.limits().openResults();

    @Option(
            names = "--max-running",
            paramLabel = "N",
            description = "Large queries at work. Default: ${DEFAULT-VALUE}.")
    private int running = DEFAULTS.limits().runningQueries();

    @Option(
            names = "--max-queued",
            paramLabel = "N",
            description = "Large queries that wait; more are refused. Default: ${DEFAULT-VALUE}.")
    private int queued = DEFAULTS.limits().queuedQueries();

    @Option(
            names = "--idle-timeout",
            paramLabel = "SECONDS",
            description = "Closes the session of a client that is silent this long. Default: ${DEFAULT-VALUE}.")
    private int idleSeconds = ServerOptions.DEFAULT_IDLE_SECONDS;

    @Option(
            names = "--idle-transaction-timeout",
            paramLabel = "SECONDS",
            description =
                    "Closes a session that leaves a transaction or a result open and idle this long. Default: ${DEFAULT-VALUE}.")
    private int idleTransactionSeconds = (int) DEFAULTS.idleTransaction().toSeconds();

    @Option(
            names = "--slow-query",
            paramLabel = "MILLISECONDS",
            description = "Logs statements that take this long; 0 logs all. Default: ${DEFAULT-VALUE}.")
    private int slowQueryMillis = (int) DEFAULTS.slowQuery().toMillis();

    Duration idleTimeout(CommandLine command) {
        return Duration.ofSeconds(atLeast(1, idleSeconds, "--idle-timeout", command));
    }

    Supervision supervision(CommandLine command) {
        return new Supervision(
                new LoadLimits(
                        atLeast(1, connections, "--max-connections", command),
                        atLeast(1, openResults, "--max-open-results", command),
                        atLeast(1, running, "--max-running", command),
                        atLeast(0, queued, "--max-queued", command)),
                Duration.ofSeconds(atLeast(1, idleTransactionSeconds, "--idle-transaction-timeout", command)),
                Duration.ofMillis(atLeast(0, slowQueryMillis, "--slow-query", command)));
    }

    private static int atLeast(int least, int value, String option, CommandLine command) {
        if (value < least || value > LARGEST) {
            throw new ParameterException(command, option + " must be from " + least + " to " + LARGEST);
        }
        return value;
    }
}
