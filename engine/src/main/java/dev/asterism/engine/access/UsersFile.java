package dev.asterism.engine.access;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Reads and writes the users file: UTF-8, with a line {@code name:role:hash} for each user. */
public final class UsersFile {
    private static final String HEADING = "# The users of an Asterism server. Change them with: asterism user";

    private UsersFile() {}

    /** The accounts by name. A failure never quotes the file. */
    public static Map<String, Account> read(Path file) throws IOException {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not a users file", e);
        }
        Map<String, Account> accounts = new TreeMap<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String place = "Line %d of %s".formatted(index + 1, file);
            Account account = parse(line).orElseThrow(() -> new IOException(place + " is not name:role:hash"));
            if (accounts.put(account.name(), account) != null) {
                throw new IOException(place + " repeats the user " + account.name());
            }
        }
        return accounts;
    }

    /** A change of the accounts, by name. */
    public interface Change {
        void apply(Map<String, Account> accounts) throws IOException;
    }

    /** Reads the file, if it is there, and writes it anew. Other editors wait meanwhile, so that no change is lost. */
    public static void edit(Path file, Change change) throws IOException {
        edit(file, change, () -> {});
    }

    static void edit(Path file, Change change, Runnable beforeReplacing) throws IOException {
        EditLock.around(real(file), () -> {
            Map<String, Account> accounts = Files.exists(file) ? read(file) : new TreeMap<>();
            change.apply(accounts);
            write(file, accounts.values(), beforeReplacing);
        });
    }

    private static Path real(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    }

    /** Replaces the file in one step. A new one can be read by its owner alone; an old one keeps its owner and mode. */
    public static void write(Path file, Collection<Account> accounts) throws IOException {
        write(file, accounts, () -> {});
    }

    /** Takes a last step once the new file is ready. If that fails, the old file stays. */
    private static void write(Path file, Collection<Account> accounts, Runnable beforeReplacing) throws IOException {
        Path target = real(file);
        List<String> lines = new ArrayList<>(List.of(HEADING));
        for (Account account : accounts) {
            lines.add(String.join(
                    ":",
                    account.name(),
                    account.role().label(),
                    account.password().text()));
        }
        Path draft =
                Files.createTempFile(Objects.requireNonNull(target.getParent()), target.getFileName() + ".", ".new");
        try {
            Files.write(draft, lines);
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            if (Files.exists(target)) {
                copyAccess(target, draft);
            }
            beforeReplacing.run();
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Optional<Account> parse(String line) {
        String[] fields = line.split(":", 3);
        if (fields.length != 3 || !Account.isName(fields[0])) {
            return Optional.empty();
        }
        return UserRole.labelled(fields[1])
                .flatMap(role -> PasswordHash.parse(fields[2]).map(hash -> new Account(fields[0], role, hash)));
    }

    private static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributeView access = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (access != null) {
            PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
            access.setOwner(old.owner());
            access.setGroup(old.group());
            access.setPermissions(old.permissions());
        }
    }
}
