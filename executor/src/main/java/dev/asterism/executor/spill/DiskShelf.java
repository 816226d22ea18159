package dev.asterism.executor.spill;

import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.Batch;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One temporary file for all the waiting results of a database, so that many of them take one handle. */
public final class DiskShelf implements Shelf {
    private final TempSpace space;
    private @Nullable TempFile file;
    private long bytes;

    public DiskShelf(TempSpace space) {
        this.space = space;
    }

    @Override
    public @Nullable Item put(Batch rows) {
        try {
            return write(ChunkCodec.encode(rows));
        } catch (AsterismException noRoom) {
            return null;
        }
    }

    /** It leaves half of the temporary space to statements that run. */
    private synchronized @Nullable Item write(ByteBuffer chunk) {
        if (bytes + chunk.limit() > space.limit() / 2) {
            return null;
        }
        TempFile target = Objects.requireNonNullElseGet(file, space::newFile);
        file = target;
        try {
            TempFile.Piece piece = target.write(chunk);
            bytes += piece.length();
            return new Stored(target, piece);
        } finally {
            closeIfEmpty(target);
        }
    }

    private synchronized void free(TempFile target, TempFile.Piece piece) {
        bytes -= piece.length();
        target.free(piece);
        closeIfEmpty(target);
        target.trim();
    }

    private void closeIfEmpty(TempFile target) {
        if (bytes == 0) {
            target.close();
            file = null;
        }
    }

    private final class Stored implements Item {
        private final TempFile target;
        private final TempFile.Piece piece;

        Stored(TempFile target, TempFile.Piece piece) {
            this.target = target;
            this.piece = piece;
        }

        @Override
        public Batch read() {
            return ChunkCodec.decode(target.read(piece));
        }

        @Override
        public void remove() {
            free(target, piece);
        }
    }
}
