package dev.asterism.engine.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A file that is written under a hidden name and takes its own only when it is whole. Closing it sooner leaves nothing. */
final class AtomicFile implements OutputFile {
    private static final int BUFFER_BYTES = 64 << 10;

    private final String name;
    private final Path target;
    private final Path temporary;
    private final OutputStream stream;

    /** The name is for messages. */
    AtomicFile(String name, Path path) {
        this.name = name;
        try {
            boolean exists = Files.exists(path);
            if (exists && !Files.isRegularFile(path)) {
                throw new AsterismException(
                        SqlState.WRONG_OBJECT_TYPE, "'%s' is a folder or a device, not a file".formatted(name));
            }
            if (exists && !Files.isWritable(path)) {
                throw new AccessDeniedException(name);
            }
            this.target = exists ? path.toRealPath() : path.toAbsolutePath();
            FileAccess.requireNoDatabaseFile(name, target);
            this.temporary = hiddenBeside(target);
            this.stream = new BufferedOutputStream(
                    Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW), BUFFER_BYTES);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    static Path hiddenBeside(Path target) {
        return target.resolveSibling(".asterism-" + UUID.randomUUID() + ".tmp");
    }

    @Override
    public OutputStream stream() throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
            Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
        }
        return stream;
    }

    @Override
    public void publish() throws IOException {
        stream.close();
        try (FileChannel written = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public AsterismException unwritable(IOException failure) {
        return unwritable(name, failure);
    }

    static AsterismException unwritable(String name, IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new AsterismException(
                    SqlState.UNDEFINED_FILE, "there is no folder for '%s'".formatted(name), failure);
        }
        if (failure instanceof AccessDeniedException) {
            return new AsterismException(SqlState.NOT_ALLOWED, "no permission to write '%s'".formatted(name), failure);
        }
        String reason =
                String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
        boolean full = reason.matches("(?is).*(no space|not enough space|quota).*");
        return new AsterismException(
                full ? SqlState.DISK_FULL : SqlState.IO_ERROR,
                "cannot write '%s': %s".formatted(name, reason),
                failure);
    }

    @Override
    public void close() {
        try {
            try {
                stream.close();
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }
}
