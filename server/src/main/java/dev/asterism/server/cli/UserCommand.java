package dev.asterism.server.cli;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.PasswordHash;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.UsersFile;
import dev.asterism.server.terminal.Screen;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Manages a users file. A password is never an argument, where other users of the machine could see it. */
@Command(
        name = "user",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        synopsisSubcommandLabel = "ACTION",
        description = "Manages the users of a server.",
        footer = {
            "%nThe roles are admin, read-write and read-only; with none, a user has only what is granted. A password is asked for, or read from the first line of standard input. A running server follows the file within a second."
        })
final class UserCommand {
    private static final int SHORTEST_PASSWORD = 8;
    private static final int LONGEST_PASSWORD = 1000;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--users",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            defaultValue = "${env:ASTERISM_USERS}",
            description = "The users file. Default: the variable ASTERISM_USERS.")
    private @Nullable Path file;

    @Command(name = "add", description = "Adds a user, and makes the file if it is missing.")
    void add(@Parameters(paramLabel = "NAME") String name, @Parameters(paramLabel = "ROLE") String role)
            throws IOException {
        if (!Account.isName(name)) {
            throw new ParameterException(command(), "A name must be " + Account.NAME_RULE);
        }
        UserRole granted = roleOf(role);
        if (Files.exists(file())) {
            requireUnused(UsersFile.read(file()), name);
        }
        PasswordHash password = askForPassword();
        save("Added ", accounts -> {
            requireUnused(accounts, name);
            return new Account(name, granted, password);
        });
    }

    @Command(name = "password", description = "Changes a user's password.")
    void password(@Parameters(paramLabel = "NAME") String name) throws IOException {
        existing(UsersFile.read(file()), name);
        PasswordHash password = askForPassword();
        save("Changed ", accounts -> new Account(name, existing(accounts, name).role(), password));
    }

    @Command(name = "role", description = "Changes a user's role.")
    void role(@Parameters(paramLabel = "NAME") String name, @Parameters(paramLabel = "ROLE") String role)
            throws IOException {
        UserRole granted = roleOf(role);
        save(
                "Changed ",
                accounts -> new Account(name, granted, existing(accounts, name).password()));
    }

    @Command(name = "remove", description = "Removes a user.")
    void remove(@Parameters(paramLabel = "NAME") String name) throws IOException {
        UsersFile.edit(
                file(), accounts -> accounts.remove(existing(accounts, name).name()));
        command().getErr().println("Removed " + name);
    }

    @Command(name = "list", description = "Lists the users with their roles.")
    void list() throws IOException {
        PrintWriter out = command().getOut();
        UsersFile.read(file())
                .values()
                .forEach(account ->
                        out.println(account.name() + "\t" + account.role().label()));
    }

    /** Gives an account from those that the file holds now, since it may have changed while a password was typed. */
    private interface Entry {
        Account among(Map<String, Account> accounts) throws IOException;
    }

    private void save(String verb, Entry entry) throws IOException {
        List<Account> saved = new ArrayList<>();
        UsersFile.edit(file(), accounts -> {
            Account account = entry.among(accounts);
            accounts.put(account.name(), account);
            saved.add(account);
        });
        saved.forEach(account -> command()
                .getErr()
                .println(verb + account.name() + " (" + account.role().label() + ")"));
    }

    private static void requireUnused(Map<String, Account> accounts, String name) throws IOException {
        if (accounts.containsKey(name)) {
            throw new IOException("The user " + name + " exists already");
        }
    }

    private Account existing(Map<String, Account> accounts, String name) throws IOException {
        Account account = accounts.get(name);
        if (account == null) {
            throw new IOException("There is no user " + name + " in " + file());
        }
        return account;
    }

    private UserRole roleOf(String label) {
        return UserRole.labelled(label)
                .orElseThrow(() -> new ParameterException(command(), "A role is admin, read-write, read-only or none"));
    }

    private PasswordHash askForPassword() throws IOException {
        Screen screen = command().getParent().<Main>getCommand().screen();
        Console console = screen.isTerminal(Screen.Channel.INPUT) ? System.console() : null;
        String password;
        if (console == null) {
            String line = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
            password = Objects.requireNonNullElse(line, "");
        } else {
            password = typed(console, "Password: ");
            if (!password.equals(typed(console, "Again: "))) {
                throw new IOException("The two passwords differ");
            }
        }
        if (password.length() < SHORTEST_PASSWORD || password.length() > LONGEST_PASSWORD) {
            throw new IOException(
                    "A password must have from " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters");
        }
        return PasswordHash.of(password);
    }

    private static String typed(Console console, String prompt) {
        return new String(Objects.requireNonNullElse(console.readPassword("%s", prompt), new char[0]));
    }

    private Path file() {
        if (file == null) {
            throw new ParameterException(command(), "Name the users file with --users FILE");
        }
        return file;
    }

    private CommandLine command() {
        return Objects.requireNonNull(spec).commandLine();
    }
}
