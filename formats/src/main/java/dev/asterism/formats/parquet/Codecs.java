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
import java.util.Arrays;
import java.util.List;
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
            case LZ4 ->
                isFramed(page, from, size)
                        ? frames(page, from, size)
                        : block(new Lz4Decompressor(), page, from, size, LZ4_RATIO);
            case ZSTD ->
                size <= TRUSTED_BYTES || size / USUAL_RATIO <= length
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

    /** Under the old name LZ4, Hadoop wrote blocks after their two sizes, and others wrote one bare block. */
    private static boolean isFramed(byte[] page, int from, int size) {
        ByteBuffer frames = ByteBuffer.wrap(page).position(from);
        long total = 0;
        while (frames.remaining() >= 2 * Integer.BYTES) {
            int plain = frames.getInt();
            int packed = frames.getInt();
            if (plain < 0 || packed < 0 || packed > frames.remaining() || plain > (long) LZ4_RATIO * packed) {
                return false;
            }
            total += plain;
            frames.position(frames.position() + packed);
        }
        return !frames.hasRemaining() && total == size;
    }

    private static byte[] frames(byte[] page, int from, int size) throws IOException {
        ByteBuffer frames = ByteBuffer.wrap(page).position(from);
        byte[] bytes = new byte[size];
        int filled = 0;
        while (frames.hasRemaining()) {
            int plain = frames.getInt();
            int packed = frames.getInt();
            Metadata.require(
                    new Lz4Decompressor().decompress(page, frames.position(), packed, bytes, filled, plain) == plain,
                    WRONG_SIZE);
            filled += plain;
            frames.position(frames.position() + packed);
        }
        return bytes;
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
