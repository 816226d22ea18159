package dev.asterism.storage.format;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * What all files share: little-endian numbers, CRC-32C, and a header of four letters and the format's version.
 *
 * <p>A file of one message is that header, the message, then the checksum of both. This frame stays the same in every
 * version, so that a newer file can be told from a damaged one.
 */
public final class Framing {
    /** The version of a database, which its manifest has. */
    public static final int VERSION = 2;

    /** The other kinds of file have not changed since the first version. */
    private static final int DATA_VERSION = 1;

    public static final int HEADER_BYTES = 8;

    private Framing() {}

    public static ByteBuffer allocate(int bytes) {
        return wrap(new byte[bytes]);
    }

    public static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static int checksum(byte[] bytes) {
        return checksum(bytes, 0, bytes.length);
    }

    public static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    public static byte[] header(FileKind kind) {
        return header(
                switch (kind) {
                    case EXTENT -> "ASTE";
                    case INDEX -> "ASTI";
                    case MARKERS -> "ASTD";
                    case LOG -> "ASTL";
                    case MOVES -> "ASTV";
                    case ROLLUP -> "ASTR";
                    case GROUPS -> "ASTG";
                },
                DATA_VERSION);
    }

    public static byte[] manifestHeader() {
        return header("ASTM", VERSION);
    }

    private static byte[] header(String letters, int version) {
        return allocate(HEADER_BYTES)
                .put(letters.getBytes(StandardCharsets.US_ASCII))
                .putInt(version)
                .array();
    }

    /** The bytes of a file of one message. */
    public static byte[] frame(byte[] header, byte[] message) {
        int end = HEADER_BYTES + message.length;
        byte[] framed = new byte[end + Integer.BYTES];
        wrap(framed).put(header).put(message);
        wrap(framed).putInt(end, checksum(framed, 0, end));
        return framed;
    }

    /** The message of a file, once its checksum and header are found good. */
    public static byte[] unframe(Folder folder, String name, byte[] header) {
        return unframe(folder.read(name), folder, name, header);
    }

    /** The version in the bytes of a file. */
    public static int version(byte[] bytes) {
        return wrap(bytes).getInt(Integer.BYTES);
    }

    /** The same, of a file that has been read. It may be of an earlier version than the header's. */
    public static byte[] unframe(byte[] bytes, Folder folder, String name, byte[] header) {
        int end = bytes.length - Integer.BYTES;
        if (end < HEADER_BYTES || wrap(bytes).getInt(end) != checksum(bytes, 0, end)) {
            throw folder.damaged(name, "its checksum is wrong");
        }
        if (!Arrays.equals(bytes, 0, Integer.BYTES, header, 0, Integer.BYTES)) {
            throw folder.damaged(name, "it is another kind of file");
        }
        int version = version(bytes);
        if (version < 1 || version > version(header)) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s has format version %d, and this release reads up to version %d: open it with a newer release"
                            .formatted(folder.describe(name), version, version(header)));
        }
        return Arrays.copyOfRange(bytes, HEADER_BYTES, end);
    }

    public static <T> T parse(Parser<T> parser, byte[] message, Folder folder, String name) {
        try {
            return parser.parseFrom(message);
        } catch (InvalidProtocolBufferException e) {
            throw folder.damaged(name, "it holds a message that cannot be read");
        }
    }
}
