package dev.asterism.storage.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Ascii;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Counts, cuts and checks UTF-8 without decoding it. Ranges are {@code [from, to)}. */
public final class Utf8 {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Utf8() {}

    public static boolean isAscii(byte[] utf8, int from, int to) {
        return Ascii.skip(utf8, from, to) == to;
    }

    public static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    /** The number of code points. */
    public static int length(byte[] utf8, int from, int to) {
        int length = to - from;
        if (length < Long.BYTES) {
            for (int i = from; i < to; i++) {
                length -= isContinuation(utf8[i]) ? 1 : 0;
            }
            return length;
        }
        int offset = from;
        for (; offset < to - Long.BYTES; offset += Long.BYTES) {
            length -= continuations((long) LONGS.get(utf8, offset));
        }
        // The last word overlaps the one before it.
        int counted = offset - (to - Long.BYTES);
        return length - continuations((long) LONGS.get(utf8, to - Long.BYTES) >>> (Byte.SIZE * counted));
    }

    private static int continuations(long word) {
        return Long.bitCount(word & ~(word << 1) & Ascii.HIGH_BITS);
    }

    /** The offset after so many code points, or {@code to} when there are fewer. */
    public static int skip(byte[] utf8, int from, int to, long codePoints) {
        if (codePoints >= to - from) {
            return to;
        }
        int offset = Ascii.skip(utf8, from, from + (int) Math.max(0, codePoints));
        for (int skipped = offset - from; skipped < codePoints && offset < to; skipped++) {
            do {
                offset++;
            } while (offset < to && isContinuation(utf8[offset]));
        }
        return offset;
    }

    /**
     * Where a value of a text type ends. Spaces past the type's length are dropped, and all that end a {@code CHAR}.
     *
     * @param cut whether other characters past the length are dropped too, rather than refused
     */
    public static int fit(byte[] utf8, int from, int to, DataType type, boolean cut) {
        int end = type.precision() == 0 ? to : skip(utf8, from, to, type.precision());
        if (!cut && withoutTrailingSpaces(utf8, end, to) > end) {
            throw tooLong(type);
        }
        return type.kind() == TypeKind.CHAR ? withoutTrailingSpaces(utf8, from, end) : end;
    }

    public static void validate(byte[] utf8, int from, int to) {
        if (!isAscii(utf8, from, to)
                && !com.google.protobuf.UnsafeByteOperations.unsafeWrap(utf8, from, to - from)
                        .isValidUtf8()) {
            throw new AsterismException(
                    SqlState.INVALID_ENCODING,
                    ValueParser.quote(new String(utf8, from, to - from, StandardCharsets.UTF_8))
                            + " is not valid UTF-8");
        }
    }

    public static AsterismException tooLong(DataType type) {
        return new AsterismException(SqlState.STRING_TOO_LONG, "value is too long for " + type);
    }

    /** Where the text ends once its trailing spaces are dropped. */
    public static int withoutTrailingSpaces(byte[] utf8, int from, int to) {
        int end = to;
        while (end > from && utf8[end - 1] == ' ') {
            end--;
        }
        return end;
    }
}
