package dev.asterism.formats.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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
 * A file that may be read many times.
 *
 * @param name the file as messages name it
 */
public record InputFile(String name, Content content) {
    /** Where the bytes are. */
    public interface Content {
        long size() throws IOException;

        Reading open() throws IOException;
    }

    /** An open file. Several threads may read it at once. */
    public interface Reading extends Closeable {
        /** Reads some bytes from a position before the end, and returns how many; -1 if the file has been cut short. */
        int read(ByteBuffer target, long position) throws IOException;
    }

    private record AtPath(Path path) implements Content {
        @Override
        public long size() throws IOException {
            return Files.size(path);
        }

        @Override
        public Reading open() throws IOException {
            FileChannel channel = FileChannel.open(path, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
            return new Reading() {
                @Override
                public int read(ByteBuffer target, long position) throws IOException {
                    return channel.read(target, position);
                }

                @Override
                public void close() throws IOException {
                    channel.close();
                }
            };
        }
    }

    /** The file at a real path, so that a link found there later is not followed. */
    public InputFile(String name, Path path) {
        this(name, new AtPath(path));
    }

    /** Empty for a temporary file, which has no name. */
    public Optional<Path> path() {
        return content instanceof AtPath named ? Optional.of(named.path()) : Optional.empty();
    }

    /** All the bytes. The caller closes the stream. */
    public InputStream stream() throws IOException {
        long size = content.size();
        Reading file = content.open();
        return new FilterInputStream(new FileRange(file, 0, size)) {
            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    public long size() {
        try {
            return content.size();
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    public Optional<FileSignature> signature() {
        try (InputStream bytes = stream()) {
            return FileSignature.of(bytes.readNBytes(FileSignature.LENGTH));
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    /** The error for a file whose columns are wanted, but which has no text. */
    public AsterismException empty() {
        return new AsterismException(SqlState.BAD_FILE_FORMAT, name + " is empty, so it has no columns");
    }

    public AsterismException hasOtherColumnsThan(InputFile first) {
        return new AsterismException(
                SqlState.BAD_FILE_FORMAT,
                "%s has other columns than %s; give UNION_BY_NAME, or read them separately"
                        .formatted(name, first.name));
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
