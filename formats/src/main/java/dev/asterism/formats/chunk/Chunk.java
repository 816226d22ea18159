package dev.asterism.formats.chunk;

import com.google.protobuf.UnsafeByteOperations;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Whole records, the last of which has its line end. The array extends at least a word past them. */
public final class Chunk {
    /** Room for a last line end, and for reading a word at any byte. */
    static final int PADDING = 1 + Long.BYTES;

    private final byte[] data;
    private final int length;
    private final boolean first;
    private final boolean last;

    Chunk(byte[] data, int length, boolean first, boolean last) {
        this.data = data;
        this.length = length;
        this.first = first;
        this.last = last;
    }

    /** The start of a file, copied, with a line end added if it lacks one. */
    public static Chunk ofStart(byte[] text, int length, boolean wholeFile) {
        return terminated(Arrays.copyOf(text, length + PADDING), length, true, wholeFile);
    }

    static Chunk terminated(byte[] data, int length, boolean first, boolean last) {
        data[length] = '\n';
        boolean ended = length == 0 || data[length - 1] == '\n' || data[length - 1] == '\r';
        return new Chunk(data, ended ? length : length + 1, first, last);
    }

    public byte[] data() {
        return data;
    }

    public int length() {
        return length;
    }

    public boolean isFirst() {
        return first;
    }

    public boolean isLast() {
        return last;
    }

    public boolean isValidUtf8(int from, int to) {
        return UnsafeByteOperations.unsafeWrap(data, from, to - from).isValidUtf8();
    }

    public String text(int from, int to) {
        return new String(data, from, to - from, StandardCharsets.UTF_8);
    }
}
