package dev.asterism.jdbc.backend;

import dev.asterism.jdbc.error.SqlErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A request to load a file into a table, which is made if it is missing.
 *
 * @param table the name as SQL writes it
 * @param name what errors call the file
 * @param options those of {@code COPY ... FROM}, but for {@code rejects}
 * @param rejects where bad rows go, in place of failing the load
 * @param bytesCopied hears how much of a stream has been copied
 */
public record LoadRequest(
        String table,
        String name,
        Map<String, String> options,
        @Nullable Path rejects,
        LongConsumer bytesCopied) {
    /** How much of a stream is handed over at a time. */
    public static final int CHUNK_BYTES = 1 << 20;

    /** Takes the piece of a stream that starts at an offset. */
    public interface ChunkSink {
        void accept(long offset, byte[] chunk) throws SQLException;
    }

    /** Loads a stream. */
    public interface StreamLoader {
        LoadReport load(InputStream content) throws SQLException;
    }

    /** From options that may name a rejects file of this machine. */
    public static LoadRequest of(String table, String name, Map<String, String> options, LongConsumer bytesCopied)
            throws SQLException {
        Map<String, String> others = new LinkedHashMap<>();
        Path rejects = null;
        for (Map.Entry<String, String> option : options.entrySet()) {
            if (!option.getKey().equalsIgnoreCase("rejects")) {
                others.put(option.getKey(), option.getValue());
                continue;
            }
            try {
                rejects = Path.of(option.getValue());
            } catch (InvalidPathException e) {
                throw SqlErrors.of(SqlErrors.INVALID_ARGUMENT, "The option rejects is not a path", e);
            }
        }
        return new LoadRequest(table, name, others, rejects, bytesCopied);
    }

    /** For the stream of a {@code COPY} statement, which names its own table and options. */
    public static LoadRequest ofCopy(String name) {
        return new LoadRequest("", name, Map.of(), null, bytes -> {});
    }

    /** Hands over a stream in pieces, of which there is at least one. */
    public void copy(InputStream content, int chunkBytes, Cancellation cancellation, ChunkSink sink)
            throws SQLException {
        try {
            long offset = 0;
            byte[] chunk;
            do {
                chunk = content.readNBytes(chunkBytes);
                if (cancellation.isCancelled()) {
                    throw SqlErrors.of(SqlErrors.CANCELLED, "The load was cancelled");
                }
                sink.accept(offset, chunk);
                offset += chunk.length;
                bytesCopied.accept(offset);
            } while (chunk.length == chunkBytes);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Loads a file, or a pipe, as a stream. */
    public LoadReport streaming(Path file, StreamLoader loader) throws SQLException {
        try (InputStream content = Files.newInputStream(file)) {
            return loader.load(content);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private SQLException unreadable(IOException cause) {
        String state = SqlErrors.IO_ERROR;
        String reason = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            state = SqlErrors.UNDEFINED_FILE;
            reason = "there is no such file";
        } else if (cause instanceof AccessDeniedException) {
            state = SqlErrors.NOT_ALLOWED;
            reason = "permission denied";
        }
        return SqlErrors.of(state, SqlErrors.oneLine("Cannot read '" + name + "': " + reason), cause);
    }
}
