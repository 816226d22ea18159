package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.formats.chunk.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the values of a line that has the keys of the one before, in their order, and only numbers, nulls, truth values and
 * strings without escapes. Most lines of large files are such, and need none of a general parser's care. Whatever it
 * does not match is left to Jackson, which alone reports faults.
 */
final class PlainLine {
    static final int NO_MATCH = -1;

    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');
    private static final List<JsonToken> WORDS =
            List.of(JsonToken.VALUE_NULL, JsonToken.VALUE_TRUE, JsonToken.VALUE_FALSE);

    private final byte[] data;
    // These arrays are indexed by the place of a key.
    /** Each key with its quotes and its colon, and then a word of padding. */
    private byte[][] keys = {};

    private JsonToken[] tokens = {};
    private int[] starts = {};
    private int[] ends = {};
    private int count;

    /** The bytes are valid UTF-8, each line has its end, and a word can be read at any of them. */
    PlainLine(byte[] data) {
        this.data = data;
    }

    /** Sets the key at a place, which is at most one past the last. Its bytes are those between its quotes. */
    void expect(int place, byte[] key) {
        if (place == keys.length) {
            keys = Arrays.copyOf(keys, place + 1);
            tokens = Arrays.copyOf(tokens, place + 1);
            starts = Arrays.copyOf(starts, place + 1);
            ends = Arrays.copyOf(ends, place + 1);
        }
        keys[place] = ByteBuffer.allocate(key.length + 3 + Long.BYTES)
                .put((byte) '"')
                .put(key)
                .put((byte) '"')
                .put((byte) ':')
                .array();
    }

    /** Returns the position of the line's end, or {@link #NO_MATCH}. */
    int match(int from) {
        int at = from;
        count = 0;
        for (byte before = '{'; count < keys.length && data[at] == before; before = ',') {
            at = matchKey(keys[count], at + (data[at + 1] == ' ' ? 2 : 1));
            if (at == NO_MATCH || (at = matchValue(count++, data[at] == ' ' ? at + 1 : at)) == NO_MATCH) {
                return NO_MATCH;
            }
        }
        return count > 0 && data[at] == '}' && (data[at + 1] == '\n' || data[at + 1] == '\r') ? at + 1 : NO_MATCH;
    }

    /** No key holds a line end, so the comparison stops at the line's. */
    private int matchKey(byte[] key, int from) {
        int length = key.length - Long.BYTES;
        for (int at = 0; at < length; at += Long.BYTES) {
            int same = Words.firstMarked(Words.read(data, from + at) ^ Words.read(key, at));
            if (same < Math.min(Long.BYTES, length - at)) {
                return NO_MATCH;
            }
        }
        return from + length;
    }

    /** How many of the expected keys the line that was matched has. */
    int count() {
        return count;
    }

    /** Returns the position after the value. */
    private int matchValue(int place, int from) {
        if (data[from] == '"') {
            int end = endOfString(from + 1);
            found(place, JsonToken.VALUE_STRING, from + 1, end);
            return data[end] == '"' ? end + 1 : NO_MATCH;
        }
        int first = data[from] == '-' ? from + 1 : from;
        int end = endOfDigits(first);
        if (end == first) {
            return matchWord(place, from);
        }
        if (data[first] == '0' && end > first + 1) {
            return NO_MATCH;
        }
        if (data[end] != '.') {
            return found(place, JsonToken.VALUE_NUMBER_INT, from, end);
        }
        int last = endOfDigits(end + 1);
        return last == end + 1 ? NO_MATCH : found(place, JsonToken.VALUE_NUMBER_FLOAT, from, last);
    }

    private int matchWord(int place, int from) {
        for (JsonToken word : WORDS) {
            byte[] text = word.asByteArray();
            if (Arrays.equals(data, from, from + text.length, text, 0, text.length)) {
                return found(place, word, from, from + text.length);
            }
        }
        return NO_MATCH;
    }

    private int found(int place, JsonToken token, int start, int end) {
        tokens[place] = token;
        starts[place] = start;
        ends[place] = end;
        return end;
    }

    /** The first quote, backslash or control character. */
    private int endOfString(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = Words.read(data, at);
            long mask = Words.equal(word, QUOTES) | Words.equal(word, BACKSLASHES) | Words.below(word, SPACES);
            if (mask != 0) {
                return at + Words.firstMarked(mask);
            }
        }
    }

    private int endOfDigits(int from) {
        int at = from;
        int digits;
        do {
            digits = Words.digitCount(Words.read(data, at));
            at += digits;
        } while (digits == Long.BYTES);
        return at;
    }

    JsonToken token(int place) {
        return tokens[place];
    }

    /** Where a value's text starts, without a string's quote. */
    int start(int place) {
        return starts[place];
    }

    int end(int place) {
        return ends[place];
    }
}
