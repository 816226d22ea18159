package dev.asterism.formats.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A regular file, which may be read many times.
 *
 * @param name the file as messages name it
 * @param path a real path, so that a link found there later is not followed
 */
public record InputFile(String name, Path path) {
    public FileChannel open() throws IOException {
        return FileChannel.open(path, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
    }

    public long size() {
        try {
            return Files.size(path);
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    public Optional<FileSignature> signature() {
        try (InputStream bytes = Channels.newInputStream(open())) {
            return FileSignature.of(bytes.readNBytes(FileSignature.LENGTH));
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    public AsterismException damaged(String problem, @Nullable Throwable cause) {
        return new AsterismException(SqlState.DATA_CORRUPTED, "%s is damaged: %s".formatted(name, problem), cause);
    }

    public static AsterismException unreadable(String name, IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new AsterismException(SqlState.UNDEFINED_FILE, "there is no file '%s'".formatted(name), failure);
        }
        if (failure instanceof AccessDeniedException) {
            return new AsterismException(SqlState.NOT_ALLOWED, "no permission to read '%s'".formatted(name), failure);
        }
        return new AsterismException(
                SqlState.IO_ERROR, "cannot read '%s': %s".formatted(name, failure.getMessage()), failure);
    }
}
