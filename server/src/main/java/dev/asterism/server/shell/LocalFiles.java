package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.UUID;

/** The files of this machine that commands name. A failure is that of the one command. */
final class LocalFiles {
    /** Writes a file's content, and returns how many rows that is. */
    interface Content {
        long writeTo(OutputStream out) throws SQLException;
    }

    private LocalFiles() {}

    /** As in a shell, {@code ~/} is the home folder. */
    static Path path(String name) throws SQLException {
        try {
            return name.startsWith("~/") ? Path.of(System.getProperty("user.home"), name.substring(2)) : Path.of(name);
        } catch (InvalidPathException e) {
            throw SqlErrors.of(SqlErrors.INVALID_ARGUMENT, "That is no file name", e);
        }
    }

    static InputStream read(String name) throws SQLException {
        try {
            return Files.newInputStream(path(name));
        } catch (IOException e) {
            throw failure("read", name, e);
        }
    }

    static Writer create(String name) throws SQLException {
        try {
            return Files.newBufferedWriter(path(name));
        } catch (IOException e) {
            throw failure("write", name, e);
        }
    }

    /** A regular file appears whole or not at all. */
    static long replace(String name, Content content) throws SQLException {
        Path file = path(name);
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                return write(file, content);
            }
            Path target = Files.exists(file) ? file.toRealPath() : file;
            Path partial = target.resolveSibling(".asterism-" + UUID.randomUUID());
            try {
                if (Files.exists(target)) {
                    // The new file gets the permissions of the old.
                    Files.copy(target, partial, StandardCopyOption.COPY_ATTRIBUTES);
                }
                long rows = write(partial, content);
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
                return rows;
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw failure("write", name, e);
        }
    }

    private static long write(Path file, Content content) throws IOException, SQLException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            return content.writeTo(out);
        }
    }

    private static SQLException failure(String verb, String name, IOException cause) {
        return SqlErrors.of(
                cause instanceof NoSuchFileException ? SqlErrors.UNDEFINED_FILE : SqlErrors.IO_ERROR,
                SqlErrors.oneLine("Cannot " + verb + " " + name + ": " + ErrorLine.reason(cause)),
                cause);
    }
}
