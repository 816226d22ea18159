package dev.asterism.formats.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Part of a file as a stream. Several may read one file at once. */
public final class FileRange extends InputStream {
    private static final int BUFFER_BYTES = 4 << 10;
    /** The JDK keeps, for each thread, a native buffer as large as its largest read. */
    private static final int LARGEST_READ = 1 << 20;

    private final InputFile.Reading file;
    private final long end;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
    private long position;

    public FileRange(InputFile.Reading file, long from, long end) {
        this.file = file;
        this.position = from;
        this.end = end;
    }

    public long remaining() {
        return end - position + buffer.remaining();
    }

    /** Java's reader of gzip asks this to find a second member. */
    @Override
    public int available() {
        return (int) Math.min(Integer.MAX_VALUE, remaining());
    }

    @Override
    public int read() throws IOException {
        if (buffer.hasRemaining()) {
            return Byte.toUnsignedInt(buffer.get());
        }
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!buffer.hasRemaining()) {
            if (length >= BUFFER_BYTES) {
                return fill(ByteBuffer.wrap(target, offset, Math.min(length, LARGEST_READ)));
            }
            int count = fill(buffer.clear());
            buffer.flip();
            if (count < 0) {
                return -1;
            }
        }
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count;
    }

    private int fill(ByteBuffer target) throws IOException {
        if (position == end) {
            return -1;
        }
        target.limit(target.position() + (int) Math.min(target.remaining(), end - position));
        int count = file.read(target, position);
        position += Math.max(0, count);
        return count;
    }
}
