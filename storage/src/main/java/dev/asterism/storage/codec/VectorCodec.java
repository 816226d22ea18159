package dev.asterism.storage.codec;

import dev.asterism.storage.format.Framing;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.WideVector;
import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A vector as bytes: the one encoding of blocks, dictionaries, bounds and logged rows.
 *
 * <p>The first byte is 0 if the body follows as it is. Otherwise the body's 4-byte length follows, and then an LZ4 block
 * if the byte is 1, or a Zstandard frame if it is 2. The body is a byte for the layout, 4 bytes for the row count, a byte
 * that is 1 if a bitmap of NULLs follows in 8-byte words, and:
 *
 * <ul>
 *   <li>0, longs: an {@link IntegerCodec} sequence;
 *   <li>1, doubles: 8 bytes each;
 *   <li>2, 128-bit values: a sequence of low halves, then a byte that is 1 if one of high halves follows;
 *   <li>3, bytes: a sequence of lengths, then the values;
 *   <li>4, {@code NUMERIC} values that share a scale: 2 bytes for the scale, then a sequence of unscaled values.
 * </ul>
 */
public final class VectorCodec {
    static final byte RAW = 0;
    private static final byte LZ4 = 1;
    private static final byte ZSTD = 2;
    static final byte LONGS = 0;
    static final byte DOUBLES = 1;
    private static final byte WIDES = 2;
    private static final byte BYTES = 3;
    private static final byte SCALED = 4;
    public static final int HEADER_BYTES = 5;
    private static final int SMALLEST_COMPRESSED = 256;

    /** Zstandard saves a third more than LZ4 and takes twice as long to read, so it is for the text that fills a table. */
    private static final int SMALLEST_DENSE = 256 << 10;

    private VectorCodec() {}

    public static byte[] encode(FlatVector vector) {
        return encode(vector, false);
    }

    /** For an extent, where a vector stays long enough to repay more work. */
    public static byte[] encodeDensely(FlatVector vector) {
        return encode(vector, vector instanceof BytesVector);
    }

    private static byte[] encode(FlatVector vector, boolean densely) {
        ByteBuffer out;
        if (vector instanceof LongVector longs) {
            out = start(vector, LONGS, IntegerCodec.maxBytes(vector.size()));
            writeLongs(longs.values(), vector, out);
        } else if (vector instanceof DoubleVector doubles) {
            out = start(vector, DOUBLES, Double.BYTES * vector.size());
            for (int row = 0; row < vector.size(); row++) {
                out.putDouble(vector.isNull(row) ? 0 : doubles.values()[row]);
            }
        } else if (vector instanceof WideVector wides) {
            out = start(vector, WIDES, 2 * IntegerCodec.maxBytes(vector.size()));
            writeLongs(wides.lows(), vector, out);
            long[] highs = wides.highs();
            out.put((byte) (highs == null ? 0 : 1));
            if (highs != null) {
                writeLongs(highs, vector, out);
            }
        } else if (vector instanceof NumericVector numbers) {
            out = start(vector, SCALED, Short.BYTES + IntegerCodec.maxBytes(vector.size()))
                    .putShort((short) numbers.scale());
            writeLongs(numbers.unscaled().values(), vector, out);
        } else {
            out = writeBytes((BytesVector) vector);
        }
        byte[] raw = new byte[out.position()];
        out.get(0, raw);
        // Bit-packed values gain next to nothing from LZ4.
        return vector instanceof LongVector || vector instanceof NumericVector
                ? raw
                : compress(raw, densely && raw.length >= SMALLEST_DENSE ? ZSTD : LZ4);
    }

    /** The length of an encoded vector's body once it is decompressed, from the vector's first bytes and its length. */
    public static int bodyLength(byte[] start, int length) {
        ByteBuffer in = Framing.wrap(start);
        byte form = in.get();
        return form == LZ4 || form == ZSTD ? in.getInt() : length - 1;
    }

    /** Reads bytes whose checksum was found good. */
    public static FlatVector decode(byte[] encoded) {
        ByteBuffer in = Framing.wrap(encoded);
        byte form = in.get();
        if (form != RAW) {
            byte[] body = new byte[in.getInt()];
            Decompressor decompressor = form == LZ4 ? new Lz4Decompressor() : new ZstdDecompressor();
            decompressor.decompress(encoded, in.position(), in.remaining(), body, 0, body.length);
            in = Framing.wrap(body);
        }
        byte layout = in.get();
        int size = in.getInt();
        long[] nulls = in.get() == 0 ? null : IntegerCodec.readWords(Bitmaps.words(size), in);
        return switch (layout) {
            case LONGS -> new LongVector(IntegerCodec.read(size, in), size, nulls);
            case DOUBLES -> {
                double[] values = new double[size];
                in.asDoubleBuffer().get(values);
                yield new DoubleVector(values, size, nulls);
            }
            case WIDES -> {
                long[] lows = IntegerCodec.read(size, in);
                yield new WideVector(in.get() == 0 ? null : IntegerCodec.read(size, in), lows, size, nulls);
            }
            case BYTES -> readBytes(size, nulls, in);
            case SCALED -> {
                int scale = in.getShort();
                yield new NumericVector(new LongVector(IntegerCodec.read(size, in), size, nulls), scale);
            }
            default -> throw new IllegalArgumentException("unknown layout of a vector: " + layout);
        };
    }

    private static ByteBuffer start(FlatVector vector, byte layout, int valueBytes) {
        long[] nulls = vector.nulls();
        int words = nulls == null ? 0 : Bitmaps.words(vector.size());
        ByteBuffer out = Framing.allocate(8 + words * Long.BYTES + valueBytes);
        out.put(RAW).put(layout).putInt(vector.size()).put((byte) (nulls == null ? 0 : 1));
        if (nulls != null) {
            IntegerCodec.writeWords(nulls, words, out);
        }
        return out;
    }

    /** A NULL's slot repeats a neighbour, so that it widens nothing. */
    private static void writeLongs(long[] values, FlatVector vector, ByteBuffer out) {
        int size = vector.size();
        long[] filled = values;
        if (vector.mayHaveNulls()) {
            filled = new long[size];
            int first = 0;
            while (first < size && vector.isNull(first)) {
                first++;
            }
            long last = first < size ? values[first] : 0;
            for (int row = 0; row < size; row++) {
                last = vector.isNull(row) ? last : values[row];
                filled[row] = last;
            }
        }
        IntegerCodec.write(filled, size, out);
    }

    private static ByteBuffer writeBytes(BytesVector vector) {
        int size = vector.size();
        long[] lengths = new long[size];
        for (int row = 0; row < size; row++) {
            lengths[row] = vector.length(row);
        }
        int total = vector.offsets()[size] - vector.offsets()[0];
        ByteBuffer out = start(vector, BYTES, IntegerCodec.maxBytes(size) + total);
        IntegerCodec.write(lengths, size, out);
        return out.put(vector.data(), vector.offsets()[0], total);
    }

    private static BytesVector readBytes(int size, long @Nullable [] nulls, ByteBuffer in) {
        long[] lengths = IntegerCodec.read(size, in);
        int[] offsets = new int[size + 1];
        for (int row = 0; row < size; row++) {
            offsets[row + 1] = offsets[row] + (int) lengths[row];
        }
        byte[] data = new byte[offsets[size]];
        in.get(data);
        return new BytesVector(data, offsets, size, nulls);
    }

    /** Compresses what follows the first byte, if that saves an eighth. */
    private static byte[] compress(byte[] raw, byte form) {
        int length = raw.length;
        if (length >= SMALLEST_COMPRESSED) {
            Compressor compressor = form == LZ4 ? new Lz4Compressor() : new ZstdCompressor();
            int room = compressor.maxCompressedLength(length);
            byte[] packed = Framing.allocate(HEADER_BYTES + room)
                    .put(form)
                    .putInt(length - 1)
                    .array();
            int packedLength = compressor.compress(raw, 1, length - 1, packed, HEADER_BYTES, room);
            if (packedLength < length - length / 8) {
                return Arrays.copyOf(packed, HEADER_BYTES + packedLength);
            }
        }
        return raw;
    }
}
