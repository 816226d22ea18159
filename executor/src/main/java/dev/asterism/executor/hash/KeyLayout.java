package dev.asterism.executor.hash;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where each column of a key lies among its 64-bit words. Equal keys have equal compared words.
 *
 * <ul>
 *   <li>A long is one word, and so is a double, with one zero and one NaN.
 *   <li>A wide value is its high half, then its low half.
 *   <li>Up to 15 bytes lie in two words, little-endian, with their length in the last byte. More are a hash, then their
 *       length with the sign bit set; the bytes themselves are kept elsewhere.
 * </ul>
 *
 * <p>A column whose values are not their own keys has two parts: its key among the compared words, and its value after
 * them. Any other column is one part. The compared parts have the numbers of their columns.
 */
final class KeyLayout {
    static final int MAX_INLINE_BYTES = 15;
    static final int INLINE_LENGTH_SHIFT = 56;

    final List<DataType> types;
    final Layout[] layouts;
    final int[] firstWord;
    /** For each column, the part that holds its value. */
    final int[] valuePart;

    final int[] bytesParts;
    final int comparedWords;
    final int words;
    /** The size of a bitmap with one bit for each column. */
    final int nullWords;

    KeyLayout(List<DataType> types) {
        this.types = types;
        List<Layout> parts = new ArrayList<>();
        types.forEach(type -> parts.add(type.layout()));
        valuePart = new int[types.size()];
        for (int column = 0; column < valuePart.length; column++) {
            valuePart[column] = KeyForm.isPlain(types.get(column)) ? column : parts.size();
            if (valuePart[column] != column) {
                parts.add(parts.get(column));
            }
        }
        layouts = parts.toArray(new Layout[0]);
        firstWord = new int[layouts.length + 1];
        int[] bytes = new int[layouts.length];
        int bytesCount = 0;
        for (int part = 0; part < layouts.length; part++) {
            firstWord[part + 1] =
                    firstWord[part] + (layouts[part] == Layout.LONG || layouts[part] == Layout.DOUBLE ? 1 : 2);
            if (layouts[part] == Layout.BYTES) {
                bytes[bytesCount++] = part;
            }
        }
        comparedWords = firstWord[types.size()];
        words = firstWord[layouts.length];
        bytesParts = Arrays.copyOf(bytes, bytesCount);
        nullWords = Bitmaps.words(types.size());
    }
}
