package dev.asterism.engine.file;

import dev.asterism.formats.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came through a pipe, in a temporary file, since detection and Parquet both read a file more than once. */
public final class PipeCopy implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int KIND_BITS = 0xF000;
    private static final int PIPE_KIND = 0x1000;

    private @Nullable Path copy;

    /** The files, with a copy in place of a single one that is a pipe. */
    public List<InputFile> rereadable(List<InputFile> files, Runnable cancelCheck) {
        InputFile pipe = files.get(0);
        try {
            if (files.size() > 1 || !isPipe(pipe.path())) {
                return files;
            }
            Path temporary = Files.createTempFile("asterism-", ".tmp");
            copy = temporary;
            try (InputStream in = Files.newInputStream(pipe.path());
                    OutputStream out = Files.newOutputStream(temporary)) {
                byte[] buffer = new byte[BUFFER_BYTES];
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    cancelCheck.run();
                    out.write(buffer, 0, count);
                }
            }
            return List.of(new InputFile(pipe.name(), temporary));
        } catch (IOException failure) {
            throw InputFile.unreadable(pipe.name(), failure);
        }
    }

    public boolean wasMade() {
        return copy != null;
    }

    private static boolean isPipe(Path path) throws IOException {
        return path.getFileSystem().supportedFileAttributeViews().contains("unix")
                && ((Integer) Files.getAttribute(path, "unix:mode") & KIND_BITS) == PIPE_KIND;
    }

    @Override
    public void close() {
        try {
            if (copy != null) {
                Files.deleteIfExists(copy);
            }
        } catch (IOException failure) {
            throw InputFile.unreadable(String.valueOf(copy), failure);
        }
    }
}
