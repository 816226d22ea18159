package dev.asterism.engine.file;

import dev.asterism.engine.access.SecretFiles;
import dev.asterism.engine.attach.Passwords;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.wire.OwnerKey;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.LocalDisk;
import dev.asterism.storage.journal.DiskReserve;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.SnapshotFiles;
import dev.asterism.storage.text.ValueParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that statements name: any file, or only those under some folders. */
public final class FileAccess {
    public static final FileAccess ANYWHERE = new FileAccess(null, List.of());

    /** Real paths; null for no restriction. */
    private final @Nullable List<Path> folders;

    /** The real paths of files that may not be replaced, although they are in those folders. */
    private final List<Path> guarded;

    private FileAccess(@Nullable List<Path> folders, List<Path> guarded) {
        this.folders = folders;
        this.guarded = guarded;
    }

    /** For a user whose role allows no files. */
    public static final FileAccess NONE = new FileAccess(List.of(), List.of());

    /** The files under some folders. The guarded ones may only be read. */
    public static FileAccess within(List<Path> folders, List<Path> guarded) {
        for (Path folder : folders) {
            if (!Files.isDirectory(folder)) {
                throw new AsterismException(SqlState.UNDEFINED_FILE, "there is no folder " + folder);
            }
        }
        return new FileAccess(realPaths(folders), realPaths(guarded));
    }

    private static List<Path> realPaths(List<Path> paths) {
        return paths.stream().map(path -> real(path.toString(), path)).toList();
    }

    /**
     * The files that a name means: itself, the data files of a folder, or if there is no such name, those that match it as a
     * pattern.
     *
     * @param format null if it is not known yet
     */
    List<InputFile> find(String name, @Nullable FileFormat format, Runnable cancelCheck) {
        FilePattern pattern = FilePattern.of(name).orElse(null);
        restoreReplaced(pattern == null ? name : pattern.folder());
        Path located;
        try {
            located = locate(name, parse(name));
        } catch (AsterismException failure) {
            if (pattern == null || failure.state() != SqlState.UNDEFINED_FILE) {
                throw failure;
            }
            return matching(name, pattern, roots(name, parse(pattern.folder())), cancelCheck);
        }
        if (name.isBlank() || !Files.isDirectory(located)) {
            return List.of(input(name, located));
        }
        if (Files.isDirectory(located.resolve("_delta_log"))) {
            throw AsterismException.unsupported(
                    "'%s' is a Delta table, whose files also hold deleted rows; reading one".formatted(name));
        }
        return FolderFiles.data(name, matching(name, FilePattern.allIn(name), List.of(located), cancelCheck), format);
    }

    /** Finds an export again whose replacement was cut short. */
    private void restoreReplaced(String name) {
        Path path = parse(name);
        try {
            if (folders == null) {
                AtomicFolder.restore(path);
            } else if (!folders.isEmpty()) {
                Path wanted = folders.get(0).resolve(path);
                if (wanted.getParent() != null && isInside(wanted.getParent(), folders)) {
                    AtomicFolder.restore(wanted);
                }
            }
        } catch (IOException failure) {
            throw InputFile.unreadable(name, failure);
        }
    }

    private List<InputFile> matching(String name, FilePattern pattern, List<Path> roots, Runnable cancelCheck) {
        for (Path root : roots) {
            try {
                List<InputFile> found = pattern.matches(root, cancelCheck).stream()
                        .map(file -> matched(
                                pattern.nameOf(root, file.relative()), root.resolve(file.relative()), file.link()))
                        .toList();
                if (!found.isEmpty()) {
                    return found;
                }
            } catch (IOException failure) {
                throw InputFile.unreadable(name, failure);
            }
        }
        throw new AsterismException(
                SqlState.UNDEFINED_FILE, "no file matches '%s'".formatted(pattern.folder() + pattern.glob()));
    }

    /** No link was followed on the way from a real folder to this file, so its path is real unless it is a link itself. */
    private InputFile matched(String name, Path file, boolean link) {
        if (link) {
            return input(name, file);
        }
        requireNoDatabaseFile(name, file);
        return new InputFile(name, file);
    }

    /** The real folders in which a pattern's may be. */
    private List<Path> roots(String name, Path folder) {
        if (folders == null) {
            return List.of(real(name, folder.toAbsolutePath()));
        }
        List<Path> inside = folders.stream()
                .map(allowed -> allowed.resolve(folder))
                .filter(candidate -> isInside(candidate, folders))
                .map(candidate -> confine(name, candidate, folders))
                .toList();
        return inside.isEmpty() ? List.of(confine(name, folder, folders)) : inside;
    }

    /** A file that may be read. Under a restriction, a relative path is looked for in each folder. */
    public InputFile input(String name, Path path) {
        Path located = locate(name, path);
        if (Files.isDirectory(located)) {
            throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, "'%s' is a folder, not a file".formatted(name));
        }
        requireNoDatabaseFile(name, located);
        return new InputFile(name, located);
    }

    /** The data files of a folder of this machine, for a client that sends them one by one. */
    public static List<Path> dataFiles(Path folder, Map<String, String> options) {
        FileFormat format = FileFormat.given(FileOptions.of(options)).orElse(null);
        return ANYWHERE.find(folder.toString(), format, () -> {}).stream()
                .map(file -> Path.of(file.name()))
                .toList();
    }

    private Path locate(String name, Path path) {
        return folders == null ? real(name, path) : confine(name, path, folders);
    }

    /** A pipe such as /dev/stdin has no real path. */
    private static Path real(String name, Path path) {
        try {
            return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)
                    ? path
                    : path.toRealPath();
        } catch (IOException failure) {
            throw InputFile.unreadable(name, failure);
        }
    }

    /** Writing one would destroy a database, reading one could show a password, and even closing the lock file would release the lock. */
    static void requireNoDatabaseFile(String name, Path real) {
        String own = String.valueOf(real.getFileName());
        boolean reserved = Journal.isOurs(own)
                || own.equals(LocalDisk.LOCK)
                || own.equals(Journal.NEXT_MANIFEST)
                || SnapshotFiles.isFileName(own)
                || own.equals(DiskReserve.FILE)
                || own.startsWith(SecretFiles.ADMIN_PASSWORD)
                || own.startsWith(SecretFiles.LOGINS)
                || Passwords.isFileName(own);
        if (reserved && Files.exists(real.resolveSibling(Journal.MANIFEST))) {
            throw new AsterismException(SqlState.NOT_ALLOWED, "'%s' is a file of a database".formatted(name));
        }
        if (OwnerKey.isKeyFile(real)) {
            throw new AsterismException(SqlState.NOT_ALLOWED, "'%s' is the key of a server".formatted(name));
        }
    }

    /**
     * The path of a file or folder that may be written, and need not exist. Under a restriction its parent must, and a relative name is in the first folder.
     */
    public Path destination(String name) {
        Path path = parse(name);
        if (name.isBlank()) {
            throw new AsterismException(SqlState.UNDEFINED_FILE, "the file name is empty");
        }
        if (folders == null) {
            return path;
        }
        Path wanted = folders.isEmpty() ? path.toAbsolutePath() : folders.get(0).resolve(path);
        Path parent = wanted.getParent();
        if (parent == null || Files.exists(wanted, LinkOption.NOFOLLOW_LINKS) || wanted.endsWith("..")) {
            return unguarded(name, confine(name, wanted, folders));
        }
        try {
            return unguarded(name, confine(name, parent, folders).resolve(wanted.getFileName()));
        } catch (AsterismException failure) {
            throw failure.getCause() instanceof NoSuchFileException missing
                    ? AtomicFile.unwritable(name, missing)
                    : failure;
        }
    }

    private Path unguarded(String name, Path real) {
        if (guarded.stream().anyMatch(file -> file.startsWith(real))) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED, "writing '%s' would replace the settings of this server".formatted(name));
        }
        return real;
    }

    /** The path of a folder that is written beside its place and then renamed, so it is none of the allowed folders themselves. */
    Path folderDestination(String name) {
        Path path = destination(name);
        if (folders != null && folders.stream().anyMatch(allowed -> allowed.startsWith(path))) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED,
                    "'%s' was given to this server with --files; name a folder inside it".formatted(name));
        }
        return path;
    }

    private Path parse(String name) {
        if (equals(NONE)) {
            throw new AsterismException(SqlState.NOT_ALLOWED, "only the roles read-write and admin may use files");
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException invalid) {
            throw new AsterismException(
                    SqlState.UNDEFINED_FILE,
                    "%s is no file name: %s".formatted(ValueParser.quote(name), invalid.getReason()));
        }
    }

    /** What lies outside is refused alike whether or not it exists, so that a refusal tells nothing. */
    private static Path confine(String name, Path path, List<Path> folders) {
        if (folders.isEmpty()) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED, "this server uses no files; start it with --files DIR to allow a folder");
        }
        Path wanted = Stream.concat(
                        folders.stream().map(folder -> folder.resolve(path)), Stream.of(path.toAbsolutePath()))
                .filter(candidate -> Files.exists(candidate) && isInside(candidate, folders))
                .findFirst()
                .orElse(folders.get(0).resolve(path));
        Path existing = wanted;
        while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        if (existing == null || !isInside(existing, folders) || leavesAndReturns(wanted, folders)) {
            throw outside(name);
        }
        try {
            Path real = wanted.toRealPath();
            if (folders.stream().noneMatch(real::startsWith)) {
                throw outside(name);
            }
            return real;
        } catch (IOException failure) {
            throw InputFile.unreadable(name, failure);
        }
    }

    /** A {@code ..} may only step up from inside a folder, or the answer would tell which others exist. */
    private static boolean leavesAndReturns(Path path, List<Path> folders) {
        for (Path step = path; step.getParent() != null; step = step.getParent()) {
            if (step.endsWith("..") && Files.exists(step.getParent()) && !isInside(step.getParent(), folders)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInside(Path path, List<Path> folders) {
        try {
            return folders.stream().anyMatch(path.toRealPath()::startsWith);
        } catch (IOException unresolvable) {
            return false;
        }
    }

    private static AsterismException outside(String name) {
        return new AsterismException(
                SqlState.NOT_ALLOWED,
                "'%s' is outside the folders that this server was given with --files".formatted(name));
    }
}
