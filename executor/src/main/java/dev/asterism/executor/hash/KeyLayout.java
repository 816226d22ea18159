package dev.asterism.executor.hash;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Bitmaps;
import java.util.Arrays;
import java.util.List;

/**
 * Where each column of a key lies among its 64-bit words. Equal keys have equal compared words.
 *
 * <ul>
 *   <li>A long is one word, and so is a double, with one zero and one NaN.
 *   <li>A wide value is its high half, then its low half.
 *   <li>An interval is its span in two words. The value as written follows the compared words.
 *   <li>Up to 15 bytes lie in two words, little-endian, with their length in the last byte. More are a hash, then their
 *       length with the sign bit set; the bytes themselves are kept elsewhere.
 * </ul>
 */
final class KeyLayout {
    static final int MAX_INLINE_BYTES = 15;
    static final int INLINE_LENGTH_SHIFT = 56;

    final List<DataType> types;
    final int[] firstWord;

    /** For an interval, the first of the two words of its value as written. */
    final int[] writtenWord;

    final int[] bytesColumns;
    final int comparedWords;
    final int words;

    /** The size of a bitmap with one bit for each column. */
    final int nullWords;

    KeyLayout(List<DataType> types) {
        this.types = types;
        firstWord = new int[types.size()];
        writtenWord = new int[types.size()];
        int next = 0;
        int bytesCount = 0;
        int[] bytes = new int[types.size()];
        for (int column = 0; column < firstWord.length; column++) {
            Layout layout = types.get(column).layout();
            firstWord[column] = next;
            next += layout == Layout.LONG || layout == Layout.DOUBLE ? 1 : 2;
            if (layout == Layout.BYTES) {
                bytes[bytesCount++] = column;
            }
        }
        comparedWords = next;
        for (int column = 0; column < firstWord.length; column++) {
            if (isInterval(column)) {
                writtenWord[column] = next;
                next += 2;
            }
        }
        words = next;
        bytesColumns = Arrays.copyOf(bytes, bytesCount);
        nullWords = Bitmaps.words(types.size());
    }

    boolean isInterval(int column) {
        return types.get(column).kind().order() == TypeKind.Order.DURATION;
    }
}
