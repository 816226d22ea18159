package dev.asterism.executor.memory;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file: pieces of bytes, whose room is used again once they are freed. It exists from
 * the first write until it is closed. Threads may share it.
 */
public final class TempFile implements AutoCloseable {
    /** The JDK keeps a native buffer for each thread, as large as its largest transfer. */
    private static final int MAX_TRANSFER_BYTES = 1 << 17;

    private static final long BYTES_BETWEEN_DISK_CHECKS = 16 << 20;

    private final @Nullable TempSpace space;
    private final NavigableMap<Long, Piece> gapsByOffset = new TreeMap<>();
    private final NavigableSet<Piece> gapsByLength =
            new TreeSet<>(Comparator.comparingLong(Piece::length).thenComparingLong(Piece::offset));
    private @Nullable FileChannel channel;
    private long length;
    private long checkDiskAt;

    private boolean closed;

    /** A place in the file. */
    public record Piece(long offset, long length) {}

    private interface Transfer {
        int move(ByteBuffer buffer, long position) throws IOException;
    }

    TempFile(@Nullable TempSpace space) {
        this.space = space;
    }

    /** Writes a buffer from its start to its limit, or fails with {@code 53100}. */
    public Piece write(ByteBuffer bytes) {
        Piece piece = allocate(bytes.limit());
        transfer(bytes, piece, channel()::write);
        return piece;
    }

    public ByteBuffer read(Piece piece) {
        ByteBuffer bytes = ByteBuffer.allocate((int) piece.length);
        transfer(bytes, piece, channel()::read);
        return bytes;
    }

    /** Fills a buffer from a place in the file, which may lie in several pieces. */
    public void read(ByteBuffer target, long offset) {
        transfer(target.slice(), new Piece(offset, target.remaining()), channel()::read);
        target.position(target.limit());
    }

    /** Gives up a piece that nobody reads any more. */
    public synchronized void free(Piece piece) {
        long from = piece.offset;
        long to = from + piece.length;
        Map.Entry<Long, Piece> before = gapsByOffset.lowerEntry(from);
        if (before != null && before.getKey() + before.getValue().length == from) {
            from = before.getKey();
            removeGap(before.getValue());
        }
        Piece after = gapsByOffset.get(to);
        if (after != null) {
            to += after.length;
            removeGap(after);
        }
        addGap(new Piece(from, to - from));
    }

    /** Shortens the file by the free room at its end. */
    public synchronized void trim() {
        Map.Entry<Long, Piece> last = gapsByOffset.lastEntry();
        // A channel closes when an interrupted thread uses it.
        if (channel == null
                || last == null
                || last.getKey() + last.getValue().length < length
                || Thread.currentThread().isInterrupted()) {
            return;
        }
        Piece gap = last.getValue();
        try {
            channel.truncate(gap.offset);
        } catch (IOException ignored) {
            // The room stays in the file, for later pieces.
            return;
        }
        removeGap(gap);
        space().giveBack(gap.length);
        length = gap.offset;
    }

    @Override
    public synchronized void close() {
        closed = true;
        FileChannel open = channel;
        channel = null;
        if (open != null) {
            space().closed(length);
            try {
                open.close();
            } catch (IOException ignored) {
                // The handle is gone whatever it reports, and nobody wants the bytes.
            }
        }
    }

    private synchronized Piece allocate(int count) {
        channel();

        Piece gap = gapsByLength.ceiling(new Piece(0, count));
        if (gap != null) {
            removeGap(gap);
            if (gap.length > count) {
                addGap(new Piece(gap.offset + count, gap.length - count));
            }
            return new Piece(gap.offset, count);
        }
        if (length >= checkDiskAt) {
            if (space().isDiskNearlyFull()) {
                throw diskFull(null);
            }
            checkDiskAt = length + BYTES_BETWEEN_DISK_CHECKS;
        }
        space().take(count);
        length += count;
        return new Piece(length - count, count);
    }

    private void addGap(Piece gap) {
        gapsByOffset.put(gap.offset, gap);
        gapsByLength.add(gap);
    }

    private void removeGap(Piece gap) {
        gapsByOffset.remove(gap.offset);
        gapsByLength.remove(gap);
    }

    private synchronized FileChannel channel() {
        if (closed) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the result was closed");
        }
        if (channel == null) {
            try {
                channel = space().open();
            } catch (IOException failure) {
                throw failed(failure);
            }
        }
        return channel;
    }

    private TempSpace space() {
        if (space == null) {
            throw new AsterismException(SqlState.OUT_OF_MEMORY, "out of memory, and there is no folder to spill to");
        }
        return space;
    }

    private void transfer(ByteBuffer bytes, Piece piece, Transfer transfer) {
        // A channel closes when an interrupted thread uses it. The interrupt stays set for the caller.
        boolean interrupted = Thread.interrupted();
        try {
            for (int done = 0; done < piece.length; ) {
                int count = (int) Math.min(MAX_TRANSFER_BYTES, piece.length - done);
                int moved = transfer.move(bytes.slice(done, count), piece.offset + done);
                if (moved < 0) {
                    throw new EOFException("it ends early");
                }
                done += moved;
            }
        } catch (ClosedChannelException closedMeanwhile) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the statement was interrupted", closedMeanwhile);
        } catch (IOException failure) {
            throw failed(failure);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private AsterismException failed(IOException failure) {
        return space().isDiskNearlyFull()
                ? diskFull(failure)
                : new AsterismException(
                        SqlState.IO_ERROR,
                        "cannot use a temporary file in %s: %s".formatted(space().folder(), failure),
                        failure);
    }

    private AsterismException diskFull(@Nullable IOException cause) {
        return new AsterismException(
                SqlState.DISK_FULL,
                "out of temporary space: the disk of %s is nearly full".formatted(space().folder()),
                cause);
    }
}
