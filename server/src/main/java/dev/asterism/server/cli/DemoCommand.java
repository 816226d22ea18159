package dev.asterism.server.cli;

import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.server.demo.Demo;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Runs the demo, and then perhaps serves its database. */
@Command(
        name = "demo",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Loads the Star Schema Benchmark's tables, times a few queries, and shows a rollup.")
final class DemoCommand extends Subcommand {
    @Option(names = "--scale", description = "The scale factor: 1 is six million rows.")
    private double scale = 1;

    @Option(names = "--data", paramLabel = "DIR", description = "The database. Tables of an earlier demo are reused.")
    private Path data = Path.of("asterism-demo");

    @Option(names = "--serve", description = "Then serves the database and its console, until Ctrl-C.")
    private boolean serve;

    @Option(names = "--port", paramLabel = "PORT", description = "Where to serve. 0 takes any free port.")
    private int port = DatabaseUrl.DEFAULT_PORT;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (!(scale > 0 && scale <= 1000)) {
            throw misuse("--scale must be above 0 and at most 1000");
        }
        Demo.run(data, scale, out(), err());
        if (serve) {
            out().printf("%nOpen the console, and explore the star sales. Ctrl-C stops the server.%n");
            ServeCommand server = new ServeCommand();
            new CommandLine(server).setOut(out()).setErr(err()).parseArgs("--data=" + data, "--port=" + port);
            return server.call();
        }
        out().printf("""

                To go on:
                  ask your own questions   bin/asterism sql "%1$s"
                  serve this database      bin/asterism serve --data "%2$s"
                  and open its console     http://127.0.0.1:8765/
                  or connect with JDBC     jdbc:asterism://127.0.0.1:8765
                  or embed it              %1$s
                """, "jdbc:asterism:file:" + data, data);
        return ExitCode.OK;
    }
}
