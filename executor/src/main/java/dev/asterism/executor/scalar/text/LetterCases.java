package dev.asterism.executor.scalar.text;

import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Changes the case of all the text in a vector, without decoding what is ASCII. */
public final class LetterCases {
    private static final int CASE_BIT = 0x20;

    private LetterCases() {}

    /** Means what {@link Texts#withCase} does. Null in the rare event that a character's length in bytes would change. */
    public static @Nullable BytesVector change(BytesVector texts, boolean upper) {
        int[] offsets = texts.offsets();
        byte[] data = Arrays.copyOf(texts.data(), offsets[texts.size()]);
        changeAscii(data, upper ? 'a' : 'A');
        for (int row = 0; row < texts.size() && !texts.isAscii(); row++) {
            if (!texts.isNull(row) && !changeOthers(data, offsets[row], offsets[row + 1], upper)) {
                return null;
            }
        }
        return new BytesVector(data, offsets, texts.size(), texts.nulls());
    }

    private static void changeAscii(byte[] data, int first) {
        for (int i = 0; i < data.length; i++) {
            int letter = data[i] - first;
            data[i] ^= (byte) (~(letter | ('z' - 'a' - letter)) >> 31 & CASE_BIT);
        }
    }

    private static boolean changeOthers(byte[] data, int from, int to, boolean upper) {
        int offset = Utf8.skipAscii(data, from, to);
        while (offset < to) {
            int width = CodePoints.width(data[offset]);
            int character = CodePoints.at(data, offset);
            int changed = upper ? Character.toUpperCase(character) : Character.toLowerCase(character);
            if (changed != character && !CodePoints.replace(data, offset, changed)) {
                return false;
            }
            offset += width;
            offset = offset < to && data[offset] >= 0 ? Utf8.skipAscii(data, offset, to) : offset;
        }
        return true;
    }
}
