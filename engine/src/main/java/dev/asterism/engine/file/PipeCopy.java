package dev.asterism.engine.file;

import dev.asterism.executor.memory.TempSpace;
import dev.asterism.formats.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came through a pipe, in a temporary file, since detection and Parquet both read a file more than once. */
public final class PipeCopy implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int KIND_BITS = 0xF000;
    private static final int PIPE_KIND = 0x1000;

    private final TempSpace space;
    private @Nullable Spool copy;

    public PipeCopy(TempSpace space) {
        this.space = space;
    }

    /** The files, with a copy in place of a single one that is a pipe. */
    public List<InputFile> rereadable(List<InputFile> files, Runnable cancelCheck) {
        InputFile pipe = files.get(0);
        Path path = pipe.path().orElse(null);
        try {
            if (files.size() > 1 || path == null || !isPipe(path)) {
                return files;
            }
            Spool spool = new Spool(space);
            copy = spool;
            try (InputStream in = Files.newInputStream(path)) {
                byte[] buffer = new byte[BUFFER_BYTES];
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    cancelCheck.run();
                    spool.append(ByteBuffer.wrap(buffer, 0, count));
                }
            }
            return List.of(spool.asInput(pipe.name()));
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
        if (copy != null) {
            copy.close();
        }
    }
}
