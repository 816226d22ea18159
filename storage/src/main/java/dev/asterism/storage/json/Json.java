package dev.asterism.storage.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value of type {@code JSON} or {@code JSONB}, as a view of bytes that never change. It is searched in place, and the
 * bytes of a part are a whole value by themselves. Two values are {@code equals} when their bytes are.
 *
 * <pre>
 * value     = 0 (null) | 1 (false) | 2 (true) | 3 number in ASCII | 4 string in UTF-8
 *           | 5 length value text                    a value, and a text that printing it would not give
 *           | tag count end... entry... [template]   an array or an object
 * tag       = 0x80, plus 0x40 for an object, 0x20 for sorted keys, 4 * {@link Spacing}, and the log of the width
 * </pre>
 *
 * An array's entries are its elements. An object's are a key in UTF-8 and its value, in turn. The count is that of the
 * entries, and each end is counted from the first entry. Both are big-endian, and 1, 2 or 4 bytes wide; a length is 4.
 *
 * <p>{@code JSONB} sorts keys by length and then by bytes, and has no repeated key, no exponent and no text or template.
 * {@code JSON} keeps all that was written, so it prints as the same text. Every {@code JSONB} value is also a {@code JSON}.
 */
public final class Json implements Serializable {
    /** The most arrays and objects that may be open at once. */
    public static final int MAX_DEPTH = 256;

    static final int NULL_TAG = 0;
    static final int FALSE_TAG = 1;
    static final int TRUE_TAG = 2;
    static final int NUMBER_TAG = 3;
    static final int STRING_TAG = 4;
    static final int SPELLED_TAG = 5;
    static final int CONTAINER = 0x80;
    static final int OBJECT = 0x40;
    static final int SORTED = 0x20;
    static final int SPACING_SHIFT = 2;
    static final int SPELLED_HEADER = 1 + Integer.BYTES;

    public static final Json NULL = of(new byte[] {NULL_TAG});
    public static final Json FALSE = of(new byte[] {FALSE_TAG});
    public static final Json TRUE = of(new byte[] {TRUE_TAG});

    private static final long serialVersionUID = 1;
    /** Up to here, reading the lengths of all keys is quicker than a binary search. */
    private static final int FEW_MEMBERS = 16;

    /** The kinds of value, in the order of {@code JSONB}. */
    public enum Kind {
        NULL,
        STRING,
        NUMBER,
        BOOLEAN,
        ARRAY,
        OBJECT
    }

    private final byte[] data;
    private final int from;
    private final int to;
    /** The range of the value itself, which differs from the whole where it has a text of its own. */
    private final int start;

    private final int end;

    private Json(byte[] data, int from, int to) {
        boolean spelled = data[from] == SPELLED_TAG;
        this.data = data;
        this.from = from;
        this.to = to;
        this.start = spelled ? from + SPELLED_HEADER : from;
        this.end = spelled ? start + read(data, from + 1, Integer.BYTES) : to;
    }

    /** A view of a value in the binary form. */
    public static Json of(byte[] data, int from, int to) {
        return new Json(data, from, to);
    }

    public static Json of(byte[] data) {
        return new Json(data, 0, data.length);
    }

    public static Json bool(boolean value) {
        return value ? TRUE : FALSE;
    }

    /** The array that holds the binary form, from {@link #from} to {@link #to}. */
    public byte[] data() {
        return data;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public Kind kind() {
        return switch (data[start]) {
            case NULL_TAG -> Kind.NULL;
            case FALSE_TAG, TRUE_TAG -> Kind.BOOLEAN;
            case NUMBER_TAG -> Kind.NUMBER;
            case STRING_TAG -> Kind.STRING;
            default -> isObject() ? Kind.OBJECT : Kind.ARRAY;
        };
    }

    public boolean isNull() {
        return data[start] == NULL_TAG;
    }

    public boolean isTrue() {
        return data[start] == TRUE_TAG;
    }

    public boolean isString() {
        return data[start] == STRING_TAG;
    }

    public boolean isNumber() {
        return data[start] == NUMBER_TAG;
    }

    public boolean isScalar() {
        return (data[start] & CONTAINER) == 0;
    }

    public boolean isArray() {
        return (data[start] & (CONTAINER | OBJECT)) == CONTAINER;
    }

    public boolean isObject() {
        return (data[start] & OBJECT) != 0;
    }

    /** Where the characters of a string or a number start in {@link #data}. */
    public int textFrom() {
        return start + 1;
    }

    public int textTo() {
        return end;
    }

    /** The characters of a string or a number. */
    public String text() {
        return new String(data, start + 1, end - start - 1, UTF_8);
    }

    /** The value of a number of {@code JSONB}. */
    public BigDecimal number() {
        return new BigDecimal(text());
    }

    /** The elements of an array or the members of an object; 0 for a scalar. */
    public int size() {
        return isScalar() ? 0 : isObject() ? entries() / 2 : entries();
    }

    /** An array's element, or the value of an object's member, counted from 0. */
    public Json get(int index) {
        return entry(isObject() ? 2 * index + 1 : index);
    }

    public String key(int member) {
        int first = entryStart(2 * member);
        return new String(data, first, entryStart(2 * member + 1) - first, UTF_8);
    }

    /** An array's element, counted from the end if the index is negative; null if there is none. */
    public @Nullable Json element(long index) {
        int size = isArray() ? entries() : 0;
        long place = index < 0 ? index + size : index;
        return place >= 0 && place < size ? entry((int) place) : null;
    }

    public @Nullable Json member(String key) {
        byte[] utf8 = key.getBytes(UTF_8);
        return member(utf8, 0, utf8.length);
    }

    /** The value of the last member with a key; null if there is none, or this is no object. */
    public @Nullable Json member(byte[] key, int keyFrom, int keyTo) {
        if (!isObject()) {
            return null;
        }
        int entries = entries();
        int entry = (data[start] & SORTED) != 0 && entries > 2 * FEW_MEMBERS
                ? searchKey(key, keyFrom, keyTo)
                : scanKeys(key, keyFrom, keyTo);
        return entry < 0 ? null : entry(entry + 1);
    }

    /** The value in this object under the key of another object's member. */
    public @Nullable Json memberLike(Json other, int member) {
        return member(other.data, other.entryStart(2 * member), other.entryStart(2 * member + 1));
    }

    private int scanKeys(byte[] key, int keyFrom, int keyTo) {
        int width = width();
        int entries = entries();
        int ends = start + 1 + width;
        int first = ends + entries * width;
        for (int entry = entries - 2; entry >= 0; entry -= 2) {
            int begins = entry == 0 ? 0 : read(data, ends + (entry - 1) * width, width);
            int length = read(data, ends + entry * width, width) - begins;
            if (length == keyTo - keyFrom && holdsAt(first + begins, key, keyFrom, length)) {
                return entry;
            }
        }
        return -1;
    }

    /** Keys are short, and for so few bytes a plain loop is quicker than the library's. */
    private boolean holdsAt(int at, byte[] key, int keyFrom, int length) {
        for (int i = 0; i < length; i++) {
            if (data[at + i] != key[keyFrom + i]) {
                return false;
            }
        }
        return true;
    }

    private int searchKey(byte[] key, int keyFrom, int keyTo) {
        int low = 0;
        int high = entries() / 2 - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = compareKeys(data, entryStart(2 * middle), entryStart(2 * middle + 1), key, keyFrom, keyTo);
            if (order == 0) {
                return 2 * middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    static int compareKeys(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        int longer = (leftTo - leftFrom) - (rightTo - rightFrom);
        return longer != 0 ? longer : Arrays.compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
    }

    /** Whether more arrays and objects than this lie within one another. */
    boolean isDeeperThan(int levels) {
        if (isScalar() || (end - start) / 2 <= levels) {
            return false;
        }
        for (int index = 0; levels > 0 && index < size(); index++) {
            if (get(index).isDeeperThan(levels - 1)) {
                return true;
            }
        }
        return levels <= 0;
    }

    /** Whether the value is followed by its own text, up to {@link #to}. */
    boolean isSpelled() {
        return start != from;
    }

    Json withoutSpelling() {
        return new Json(data, start, end);
    }

    Spacing spacing() {
        return Spacing.of(data[start] >> SPACING_SHIFT & 7);
    }

    int entries() {
        return read(data, start + 1, width());
    }

    /** Where an entry starts. One past the last is where the template does. */
    int entryStart(int entry) {
        int width = width();
        int first = start + 1 + (entries() + 1) * width;
        return entry == 0 ? first : first + read(data, start + 1 + entry * width, width);
    }

    Json entry(int entry) {
        return new Json(data, entryStart(entry), entryStart(entry + 1));
    }

    private int width() {
        return 1 << (data[start] & 3);
    }

    private static int read(byte[] data, int at, int width) {
        int first = data[at] & 0xFF;
        if (width == 1) {
            return first;
        }
        int half = first << 8 | (data[at + 1] & 0xFF);
        return width == 2 ? half : half << 16 | (data[at + 2] & 0xFF) << 8 | (data[at + 3] & 0xFF);
    }

    /** The same value in an array of its own, so that it keeps no vector alive. */
    public Json copy() {
        return of(Arrays.copyOfRange(data, from, to));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Json that && Arrays.equals(data, from, to, that.data, that.from, that.to);
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (int at = from; at < to; at++) {
            hash = 31 * hash + data[at];
        }
        return hash;
    }

    /** The value as JSON text. */
    @Override
    public String toString() {
        return new String(JsonText.of(this), UTF_8);
    }
}
