package dev.asterism.storage.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Arrays;

/** A growing array for the bytes of one value. */
final class ByteSink {
    private static final int MAX_BYTES = 256 << 20;
    /** A value is held several times over while it is made. */
    private static final long HEAP_SHARE_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private byte[] data;
    private int size;

    ByteSink(int expected) {
        data = new byte[expected];
    }

    byte[] data() {
        return data;
    }

    int size() {
        return size;
    }

    /** Cuts the bytes off, or extends them with some that the caller will write. */
    void resize(long length) {
        if (length > data.length) {
            grow(length);
        }
        size = (int) length;
    }

    void add(int value) {
        resize(size + 1L);
        data[size - 1] = (byte) value;
    }

    void add(byte[] bytes, int from, int to) {
        int at = size;
        resize((long) size + to - from);
        System.arraycopy(bytes, from, data, at, to - from);
    }

    void addAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            add(text.charAt(i));
        }
    }

    void addInt(int value) {
        resize((long) size + Integer.BYTES);
        put(size - Integer.BYTES, value, Integer.BYTES);
    }

    /** Overwrites bytes with a big-endian number. */
    void put(int at, int value, int width) {
        for (int i = 0; i < width; i++) {
            data[at + i] = (byte) (value >> (8 * (width - 1 - i)));
        }
    }

    /** Moves the bytes from a place on, to leave room there. */
    void openGap(int at, long length) {
        int moved = size - at;
        resize(size + length);
        System.arraycopy(data, at, data, size - moved, moved);
    }

    byte[] toArray() {
        return Arrays.copyOf(data, size);
    }

    private void grow(long length) {
        if (length > MAX_BYTES) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "a JSON value may not be larger than %d MB".formatted(MAX_BYTES >> 20));
        }
        if (length > HEAP_SHARE_BYTES) {
            throw new AsterismException(
                    SqlState.OUT_OF_MEMORY,
                    "out of memory: a JSON value needs over a sixteenth of the heap; raise -Xmx");
        }
        long ample = Math.min(length + length / 2, Math.min(MAX_BYTES, HEAP_SHARE_BYTES));
        data = Arrays.copyOf(data, (int) ample);
    }
}
