package dev.asterism.engine.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of partitions that is written under a hidden name and takes its own only when it is whole. Closing it sooner leaves nothing. */
final class AtomicFolder implements AutoCloseable {
    /** Held while a folder is out of its place, so that no other statement takes that for a crash. */
    private static final Object SWAPPING = new Object();

    private final String name;
    private final boolean overwrite;
    private final Path target;
    private final Path temporary;

    /** The name is for messages. */
    AtomicFolder(String name, Path path, boolean overwrite) {
        this.name = name;
        this.overwrite = overwrite;
        try {
            restore(path);
            this.target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
            FileAccess.requireNoDatabaseFile(name, target);
            requireReplaceable();
            this.temporary = Files.createDirectory(AtomicFile.hiddenBeside(target));
        } catch (IOException failure) {
            throw AtomicFile.unwritable(name, failure);
        }
    }

    /** Returns whether something is in the way. Only an earlier export may be, so a mistaken name destroys nothing else. */
    private boolean requireReplaceable() throws IOException {
        if (Files.notExists(target)) {
            return false;
        }
        if (!Files.isDirectory(target)) {
            throw new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE, "'%s' is a file, and PARTITION_BY writes a folder".formatted(name));
        }
        List<Path> entries;
        try (Stream<Path> all = Files.walk(target)) {
            entries = all.skip(1).toList();
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
        if (!entries.isEmpty() && !overwrite) {
            throw new AsterismException(
                    SqlState.DUPLICATE_FILE,
                    "the folder '%s' is not empty; give OVERWRITE to replace it".formatted(name));
        }
        for (Path entry : entries) {
            FileAccess.requireNoDatabaseFile(name + "/" + target.relativize(entry), entry);
            String own = entry.getFileName().toString();
            boolean expected = Files.isDirectory(entry)
                    ? own.indexOf('=') > 0
                    : !target.equals(entry.getParent()) || FolderFiles.isMarker(own) || own.endsWith(".crc");
            if (!expected) {
                throw new AsterismException(
                        SqlState.DUPLICATE_FILE,
                        "OVERWRITE replaces only a folder of partitions, and '%s' holds %s"
                                .formatted(
                                        name,
                                        ValueParser.quote(
                                                target.relativize(entry).toString())));
            }
        }
        return !entries.isEmpty();
    }

    /** Starts a file. Each step of its path is one name, and goes through a URI so that it is UTF-8 in any locale. */
    AtomicFile newFile(List<String> steps) throws IOException {
        Path path = Path.of(URI.create(temporary.toUri()
                + steps.stream().map(PartitionNames::escapeAll).collect(Collectors.joining("/"))));
        Files.createDirectories(Objects.requireNonNull(path.getParent()));
        String shown = name + "/" + String.join("/", steps);
        if (Files.exists(path)) {
            throw new AsterismException(
                    SqlState.DUPLICATE_FILE,
                    "this file system takes '%s' for another partition's file".formatted(shown));
        }
        return new AtomicFile(shown, path);
    }

    /** No rename replaces a folder that holds something, so the old one is moved aside first. */
    void publish() throws IOException {
        if (!requireReplaceable()) {
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        Path old = AtomicFile.hiddenBeside(target);
        synchronized (SWAPPING) {
            Path aside = aside(target);
            if (Files.exists(aside, LinkOption.NOFOLLOW_LINKS)) {
                delete(aside);
            }
            Files.move(target, aside, StandardCopyOption.ATOMIC_MOVE);
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                restore(target);
            }
            // A folder that is partly deleted must never be put back.
            Files.move(aside, old, StandardCopyOption.ATOMIC_MOVE);
        }
        delete(old);
    }

    /** Puts back the folder that was moved aside, if a crash or a failure has left nothing in its place. */
    static void restore(Path folder) throws IOException {
        if (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS)) {
            synchronized (SWAPPING) {
                if (Files.notExists(folder) && Files.isDirectory(aside(folder), LinkOption.NOFOLLOW_LINKS)) {
                    Files.move(aside(folder), folder, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
    }

    private static Path aside(Path folder) {
        return folder.resolveSibling(".asterism-replaced-" + folder.getFileName());
    }

    /** Links are removed, not followed. */
    private static void delete(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }

    @Override
    public void close() {
        try {
            if (Files.exists(temporary)) {
                delete(temporary);
            }
        } catch (IOException failure) {
            throw AtomicFile.unwritable(name, failure);
        }
    }
}
