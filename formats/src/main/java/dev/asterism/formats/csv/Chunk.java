package dev.asterism.formats.csv;

import com.google.protobuf.UnsafeByteOperations;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole records, the last of which has its line end. The array extends at least a word past {@code to}. */
final class Chunk {
    /** Room for a last line end, and for reading a word at any byte. */
    static final int PADDING = 1 + Long.BYTES;

    final byte[] data;
    final int from;
    final int to;
    /** True for the beginning of one record that is over the limit of length. */
    final boolean overlong;

    private @Nullable Boolean validUtf8;

    Chunk(byte[] data, int from, int to, boolean overlong) {
        this.data = data;
        this.from = from;
        this.to = to;
        this.overlong = overlong;
    }

    /** A copy of some text, with a line end added if it lacks one. */
    static Chunk of(byte[] text, int length) {
        byte[] data = Arrays.copyOf(text, length + PADDING);
        data[length] = '\n';
        boolean ended = length == 0 || data[length - 1] == '\n' || data[length - 1] == '\r';
        return new Chunk(data, 0, ended ? length : length + 1, false);
    }

    boolean isValidUtf8() {
        if (validUtf8 == null) {
            validUtf8 = UnsafeByteOperations.unsafeWrap(data, from, to - from).isValidUtf8();
        }
        return validUtf8;
    }

    /** The same text in UTF-8, if it is in an encoding of single bytes that extends ASCII. */
    Chunk decodedFrom(Charset encoding) {
        byte[] utf8 = new String(data, from, to - from, encoding).getBytes(StandardCharsets.UTF_8);
        return overlong ? this : of(utf8, utf8.length);
    }
}
