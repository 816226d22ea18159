package dev.asterism.executor.scalar.text;

import dev.asterism.storage.vector.Ascii;
import dev.asterism.storage.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Changes the case of all the text in a vector, without decoding what is ASCII. */
public final class LetterCases {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final int LETTERS = 26;

    private LetterCases() {}

    /** Means what {@link Texts#withCase} does. Null in the rare event that a character's length in bytes would change. */
    public static @Nullable BytesVector change(BytesVector texts, boolean upper) {
        int[] offsets = texts.offsets();
        int end = offsets[texts.size()];
        byte[] data = Arrays.copyOf(texts.data(), (end + Long.BYTES - 1) & -Long.BYTES);
        changeAscii(data, upper ? 'a' : 'A');
        int row = 0;
        int offset = texts.isAscii() ? end : Ascii.skip(data, offsets[0], end);
        while (offset < end) {
            while (offsets[row + 1] <= offset) {
                row++;
            }
            if (texts.isNull(row)) {
                offset = offsets[row + 1];
            } else if (changeOther(data, offset, upper)) {
                offset += CodePoints.width(data[offset]);
            } else {
                return null;
            }
            offset = offset < end && data[offset] >= 0 ? Ascii.skip(data, offset, end) : offset;
        }
        return new BytesVector(data, offsets, texts.size(), texts.nulls());
    }

    /** Eight bytes at a time. A sum carries into a byte's high bit from the first letter on, and another past the last. */
    private static void changeAscii(byte[] data, int first) {
        long fromFirst = EACH_BYTE * (0x80 - first);
        long pastLast = EACH_BYTE * (0x80 - first - LETTERS);
        for (int offset = 0; offset < data.length; offset += Long.BYTES) {
            long word = (long) LONGS.get(data, offset);
            long low = word & ~Ascii.HIGH_BITS;
            long letters = (low + fromFirst) & ~(low + pastLast) & ~word & Ascii.HIGH_BITS;
            LONGS.set(data, offset, word ^ (letters >>> 2));
        }
    }

    private static boolean changeOther(byte[] data, int offset, boolean upper) {
        int character = CodePoints.at(data, offset);
        int changed = upper ? Character.toUpperCase(character) : Character.toLowerCase(character);
        return changed == character || CodePoints.replace(data, offset, changed);
    }
}
