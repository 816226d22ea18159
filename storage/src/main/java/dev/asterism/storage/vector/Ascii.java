package dev.asterism.storage.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Passes over ASCII, eight bytes at a time. */
public final class Ascii {
    /** The bits of a word that no ASCII byte has. */
    public static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Ascii() {}

    /** The offset of the first byte that is not ASCII, or {@code to}. */
    public static int skip(byte[] bytes, int from, int to) {
        int offset = from;
        while (offset <= to - Long.BYTES && ((long) LONGS.get(bytes, offset) & HIGH_BITS) == 0) {
            offset += Long.BYTES;
        }
        while (offset < to && bytes[offset] >= 0) {
            offset++;
        }
        return offset;
    }
}
