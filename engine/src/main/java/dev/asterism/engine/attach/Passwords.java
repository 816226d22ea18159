package dev.asterism.engine.attach;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.OwnerOnly;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the passwords of attached databases out of the catalog, and so out of backups. Each is in a file that only its
 * owner reads, and the catalog has that file's id. A URL that may hold a password goes there whole. Threads may share it.
 *
 * <p>A file is durable before the catalog names it, and is removed only when the committed catalog does not.
 */
public final class Passwords {
    private static final System.Logger LOG = System.getLogger(Passwords.class.getName());
    private static final String PREFIX = "PASSWORD-";
    private static final Pattern FILE_NAME = Pattern.compile(PREFIX + "([0-9a-f-]{36})(\\.next)?");
    private static final String WITHHELD_URL = "jdbc:";
    private static final String URL = "url";
    private static final String PASSWORD = "password";

    /** Null for a database in memory. */
    private final @Nullable Path folder;
    /** An entry outlives its file, since a transaction may be older than a {@code DETACH}. */
    private final Map<String, Properties> byId = new ConcurrentHashMap<>();

    private Passwords(@Nullable Path folder) {
        this.folder = folder;
    }

    /** Reads the passwords of a store that was just opened, and moves out those that an earlier release left in it. */
    public static Passwords open(Store store, @Nullable Path folder) {
        Passwords passwords = new Passwords(folder);
        if (folder != null) {
            passwords.moveOutOf(store);
            passwords.readFiles(folder, idsIn(store));
        }
        return passwords;
    }

    public static boolean isFileName(String name) {
        return FILE_NAME.matcher(name).matches();
    }

    /** A catalog that is fit for a backup, even if the disk has had no room to move its passwords. */
    public static Catalog withoutAny(Catalog catalog) {
        return catalog.withAttachments(
                catalog.attachments().stream().map(Passwords::withheld).toList());
    }

    private static boolean holdsSecret(AttachmentDefinition attachment) {
        return attachment.password() != null || Secrets.mayBeIn(attachment.url());
    }

    private static AttachmentDefinition withheld(AttachmentDefinition attachment) {
        return holdsSecret(attachment)
                ? attachment.withLogin(WITHHELD_URL, null, UUID.randomUUID().toString())
                : attachment;
    }

    /** Keeps an attachment's secrets, if it has any, and returns what the catalog may hold. */
    public AttachmentDefinition keep(AttachmentDefinition attachment) {
        if (!holdsSecret(attachment)) {
            return attachment;
        }
        AttachmentDefinition stored = withheld(attachment);
        String id = Objects.requireNonNull(stored.secretId());
        Properties secrets = new Properties();
        secrets.setProperty(URL, attachment.url());
        Optional.ofNullable(attachment.password()).ifPresent(password -> secrets.setProperty(PASSWORD, password));
        if (folder != null) {
            write(folder.resolve(PREFIX + id), secrets);
        }
        byId.put(id, secrets);
        return stored;
    }

    /** Whether an attachment needs a password that is not here, as after a restore. */
    public boolean isMissing(AttachmentDefinition stored) {
        return stored.secretId() != null && !byId.containsKey(stored.secretId());
    }

    /** The attachment as its statement gave it. */
    AttachmentDefinition complete(AttachmentDefinition stored) {
        if (stored.secretId() == null) {
            return stored;
        }
        Properties secrets = byId.get(stored.secretId());
        if (secrets == null) {
            throw new AsterismException(
                    SqlState.CANNOT_CONNECT,
                    "the password of %s is missing, as it is from every backup; give it again, which keeps the views: ATTACH 'jdbc:...' AS \"%s\" (USER '...', PASSWORD '...'%s)"
                            .formatted(
                                    stored,
                                    stored.name().replace("\"", "\"\""),
                                    stored.schema() == null
                                            ? ""
                                            : ", SCHEMA '" + stored.schema().replace("'", "''") + "'"));
        }
        return stored.withLogin(secrets.getProperty(URL), secrets.getProperty(PASSWORD), null);
    }

    /** Removes the file of an attachment that the committed catalog does not have, and never will. */
    void discard(AttachmentDefinition stored) {
        if (folder != null && stored.secretId() != null && byId.containsKey(stored.secretId())) {
            delete(folder.resolve(PREFIX + stored.secretId()));
        }
    }

    private void moveOutOf(Store store) {
        if (store.recoveredAttachments().stream().noneMatch(Passwords::holdsSecret)) {
            return;
        }
        try {
            store.rewriteAttachments(this::keep);
        } catch (AsterismException failure) {
            // A database on a full disk must open, so that room can be made in it.
            if (failure.state() != SqlState.DISK_FULL) {
                throw failure;
            }
            LOG.log(
                    System.Logger.Level.WARNING,
                    "passwords stay in the catalog until the next opening: " + failure.getMessage());
        }
    }

    private static Set<String> idsIn(Store store) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.catalog().attachments().stream()
                    .flatMap(attachment -> Stream.ofNullable(attachment.secretId()))
                    .collect(Collectors.toSet());
        }
    }

    /** Reads the files that are needed, and removes those that a crash left. */
    private void readFiles(Path directory, Set<String> needed) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, PREFIX + "*")) {
            for (Path file : files) {
                Matcher name = FILE_NAME.matcher(String.valueOf(file.getFileName()));
                if (name.matches() && name.group(2) == null && needed.contains(name.group(1))) {
                    read(file).ifPresent(secrets -> byId.put(name.group(1), secrets));
                } else if (name.matches()) {
                    delete(file);
                }
            }
        } catch (IOException failure) {
            throw new AsterismException(SqlState.IO_ERROR, "cannot list %s: %s".formatted(directory, failure), failure);
        }
    }

    /** A file that is damaged, or another account's, costs only its own attachment. */
    private static Optional<Properties> read(Path file) {
        Properties secrets = new Properties();
        try (InputStream content = Files.newInputStream(file)) {
            secrets.load(content);
        } catch (IOException | IllegalArgumentException failure) {
            LOG.log(System.Logger.Level.WARNING, "cannot read " + file + ": " + failure);
            return Optional.empty();
        }
        return secrets.containsKey(URL) ? Optional.of(secrets) : Optional.empty();
    }

    private static void write(Path file, Properties secrets) {
        try {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            secrets.store(content, null);
            OwnerOnly.writeFile(file, content.toByteArray());
        } catch (IOException failure) {
            boolean full = String.valueOf(failure.getMessage()).matches("(?is).*(no space|not enough space|quota).*");
            throw new AsterismException(
                    full ? SqlState.DISK_FULL : SqlState.IO_ERROR,
                    "cannot write %s: %s".formatted(file, failure),
                    failure);
        }
    }

    /** A file that cannot be removed now is removed when the database next opens. */
    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException failure) {
            LOG.log(System.Logger.Level.WARNING, "cannot remove " + file + ": " + failure);
        }
    }
}
