package dev.asterism.formats.parquet;

import dev.asterism.storage.error.AsterismException;
import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Compresses and decompresses pages. A page's claim of its size is believed only as far as its bytes can bear it out. */
final class Codecs {
    static final List<CompressionCodec> WRITTEN = List.of(
            CompressionCodec.SNAPPY,
            CompressionCodec.ZSTD,
            CompressionCodec.GZIP,
            CompressionCodec.LZ4_RAW,
            CompressionCodec.UNCOMPRESSED);

    private static final int SNAPPY_RATIO = 22;
    private static final int LZ4_RATIO = 255;
    /** A page that claims more than this, and more than a usual ratio, is streamed into a growing array. */
    private static final int TRUSTED_BYTES = 4 << 20;

    private static final int USUAL_RATIO = 16;
    private static final int ZSTD_MAGIC = 0xFD2FB528;
    private static final byte ZSTD_WINDOW_OF_8_MB = (23 - 10) << 3;
    private static final String WRONG_SIZE = "a page does not have the size that its header gives";

    private Codecs() {}

    static byte[] decompress(CompressionCodec codec, byte[] page, int from, int size) throws IOException {
        int length = page.length - from;
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            Metadata.require(length == size || size == 0, WRONG_SIZE);
            return from == 0 && length == size ? page : Arrays.copyOfRange(page, from, from + size);
        }
        InputStream stream = new ByteArrayInputStream(page, from, length);
        return switch (codec) {
            case SNAPPY -> block(new SnappyDecompressor(), page, from, size, SNAPPY_RATIO);
            case LZ4_RAW -> block(new Lz4Decompressor(), page, from, size, LZ4_RATIO);
            case LZ4 -> oldLz4(page, from, size);
            case ZSTD ->
                narrowWindows(page, from) || size <= TRUSTED_BYTES || size / USUAL_RATIO <= length
                        ? block(new ZstdDecompressor(), page, from, size, Integer.MAX_VALUE)
                        : streamed(new ZstdInputStream(stream), size);
            case GZIP -> streamed(new GZIPInputStream(stream), size);
            case BROTLI -> streamed(new BrotliInputStream(stream), size);
            default -> throw AsterismException.unsupported("Parquet's " + codec + " compression");
        };
    }

    private static byte[] block(Decompressor codec, byte[] page, int from, int size, int ratio) throws IOException {
        Metadata.require(size <= (long) ratio * (page.length - from), WRONG_SIZE);
        byte[] bytes = new byte[size];
        Metadata.require(codec.decompress(page, from, page.length - from, bytes, 0, size) == size, WRONG_SIZE);
        return bytes;
    }

    private static byte[] streamed(InputStream stream, int size) throws IOException {
        try (stream) {
            byte[] bytes = stream.readNBytes(size);
            Metadata.require(bytes.length == size && stream.read() < 0, WRONG_SIZE);
            return bytes;
        }
    }

    /** Under the old name LZ4, Hadoop wrote its own frames, and others wrote one bare block. Only trying tells which. */
    private static byte[] oldLz4(byte[] page, int from, int size) throws IOException {
        try {
            return hadoopFrames(page, from, size);
        } catch (IOException | RuntimeException unframed) {
            return block(new Lz4Decompressor(), page, from, size, LZ4_RATIO);
        }
    }

    /** A frame is its size once decompressed, and then as many blocks as make up that size, each after its own length. */
    private static byte[] hadoopFrames(byte[] page, int from, int size) throws IOException {
        Metadata.require(size <= (long) LZ4_RATIO * (page.length - from), WRONG_SIZE);
        ByteBuffer frames = ByteBuffer.wrap(page).position(from);
        byte[] bytes = new byte[size];
        int filled = 0;
        while (frames.hasRemaining()) {
            int plain = frames.getInt();
            int end = Objects.checkFromIndexSize(filled, plain, size) + plain;
            while (filled < end) {
                int packed = frames.getInt();
                filled +=
                        new Lz4Decompressor().decompress(page, frames.position(), packed, bytes, filled, end - filled);
                frames.position(frames.position() + packed);
            }
        }
        Metadata.require(filled == size, WRONG_SIZE);
        return bytes;
    }

    /**
     * The zstd library refuses a frame that asks for a window of more than 8 MB, although it uses none when it fills one
     * array. So such frames are made to ask for 8 MB. Returns whether there was one. The layout is that of RFC 8878.
     */
    private static boolean narrowWindows(byte[] page, int from) {
        ByteBuffer frames = ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN).position(from);
        boolean narrowed = false;
        while (frames.remaining() > Integer.BYTES && frames.getInt() == ZSTD_MAGIC) {
            int flags = Byte.toUnsignedInt(frames.get());
            boolean hasWindow = (flags & 0x20) == 0;
            if (hasWindow && Byte.toUnsignedInt(frames.get()) > ZSTD_WINDOW_OF_8_MB) {
                page[frames.position() - 1] = ZSTD_WINDOW_OF_8_MB;
                narrowed = true;
            }
            int dictionaryIdBytes = (1 << (flags & 3)) >> 1;
            int sizeBytes = (flags >> 6) == 0 && hasWindow ? 0 : 1 << (flags >> 6);
            frames.position(frames.position() + dictionaryIdBytes + sizeBytes);
            for (boolean last = false; !last; ) {
                int block = Short.toUnsignedInt(frames.getShort()) | (Byte.toUnsignedInt(frames.get()) << Short.SIZE);
                boolean repeatsOneByte = ((block >> 1) & 3) == 1;
                frames.position(frames.position() + (repeatsOneByte ? 1 : block >> 3));
                last = (block & 1) == 1;
            }
            boolean hasChecksum = (flags & 4) != 0;
            frames.position(frames.position() + (hasChecksum ? Integer.BYTES : 0));
        }
        return narrowed;
    }

    static byte[] compress(CompressionCodec codec, byte[] page) throws IOException {
        return switch (codec) {
            case SNAPPY -> compress(new SnappyCompressor(), page);
            case ZSTD -> compress(new ZstdCompressor(), page);
            case LZ4_RAW -> compress(new Lz4Compressor(), page);
            case GZIP -> {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream gzip = new GZIPOutputStream(packed)) {
                    gzip.write(page);
                }
                yield packed.toByteArray();
            }
            default -> page;
        };
    }

    private static byte[] compress(Compressor codec, byte[] page) {
        byte[] packed = new byte[codec.maxCompressedLength(page.length)];
        return Arrays.copyOf(packed, codec.compress(page, 0, page.length, packed, 0, packed.length));
    }
}
