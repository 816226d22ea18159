package dev.asterism.formats.file;

/** The part of a statement's buffers that one reader or writer holds. Threads may share it. */
public final class BufferShare implements Buffers, AutoCloseable {
    private final Buffers buffers;
    private long held;
    private boolean closed;

    public BufferShare(Buffers buffers) {
        this.buffers = buffers;
    }

    /** Reserves more, or fails with {@code 53200}; a negative number gives back. A task that outlives the share reserves nothing. */
    @Override
    public synchronized void change(long bytes) {
        if (!closed) {
            buffers.change(bytes);
            held += bytes;
        }
    }

    @Override
    public boolean hasRoom(long bytes) {
        return buffers.hasRoom(bytes);
    }

    @Override
    public long limit() {
        return buffers.limit();
    }

    public synchronized long held() {
        return held;
    }

    @Override
    public synchronized void close() {
        change(-held);
        closed = true;
    }
}
