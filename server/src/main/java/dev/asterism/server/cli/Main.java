package dev.asterism.server.cli;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.server.shell.ErrorLine;
import dev.asterism.server.terminal.ProcessScreen;
import dev.asterism.server.terminal.Screen;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;

/** The {@code asterism} command. It exits with 0 on success, 1 on a failure and 2 on wrong usage. */
@Command(
        name = "asterism",
        description = "A columnar SQL database for star schemas.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {
            "  asterism demo --serve",
            "  asterism load jdbc:asterism:file:sales sale sales.csv",
            "  asterism serve --data sales",
            "  asterism sql jdbc:asterism://127.0.0.1:8765",
            "  asterism sql jdbc:asterism:file:sales -c 'SELECT 1' --format csv"
        })
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            SqlCommand.class,
            LoadCommand.class,
            ServeCommand.class,
            UserCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            CheckCommand.class,
            CompletionCommand.class);

    private final Screen screen;

    private Main(Screen screen) {
        this.screen = screen;
    }

    public static void main(String[] arguments) {
        // UTF-8 whatever the locale; and not through System.out, which would hide a closed pipe.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        System.exit(run(new ProcessScreen(), out, err, arguments));
    }

    /** Runs a command line with no terminal, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        return run(Screen.NONE, out, err, arguments);
    }

    /** Runs a command line, and returns its exit status. */
    public static int run(Screen screen, PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine command = commandLine(screen, arguments)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, given) -> misused(failure))
                .setExecutionExceptionHandler((failure, line, parsed) -> failed(err, failure));
        command.getSubcommands()
                .values()
                .forEach(subcommand -> subcommand.getCommandSpec().versionProvider(new Version()));
        try {
            if (arguments.length == 0) {
                command.usage(err);
                return ExitCode.USAGE;
            }
            return command.execute(arguments);
        } catch (VirtualMachineError e) {
            return failed(err, e);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Reading a command's options takes time, so where the arguments name one, the others are left out. */
    static CommandLine commandLine(Screen screen, String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> arguments.length > 0 && type.getSimpleName().equalsIgnoreCase(arguments[0] + "Command"))
                .toList();
        CommandLine command = new CommandLine(new Main(screen));
        (named.isEmpty() ? COMMANDS : named).forEach(command::addSubcommand);
        return command;
    }

    Screen screen() {
        return screen;
    }

    private static int misused(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        String reason = SqlErrors.oneLine(String.valueOf(failure.getMessage())).replaceFirst("^Error: ", "");
        command.getErr()
                .println(
                        "Error: " + reason + " (see " + command.getCommandSpec().qualifiedName() + " --help)");
        return ExitCode.USAGE;
    }

    private static int failed(PrintWriter err, Throwable failure) {
        err.println(ErrorLine.of(failure));
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {Product.NAME + " " + Product.VERSION};
        }
    }
}
