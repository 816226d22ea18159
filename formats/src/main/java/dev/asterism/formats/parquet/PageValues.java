package dev.asterism.formats.parquet;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/**
 * The values of one page that are not NULL, as the file stores them: numbers and floating-point bits in a {@link
 * LongVector}, all others in a {@link BytesVector}.
 */
interface PageValues {
    /** The most values in one block of differences. */
    int LARGEST_BLOCK = 1 << 20;

    FlatVector read(int count) throws IOException;

    /** The longest value, where values may take more room than the page does; otherwise 0. */
    default int longestShared() {
        return 0;
    }

    /** For any encoding but a dictionary's. */
    static PageValues of(Encoding encoding, ParquetColumn column, ByteBuffer page, int atMost) throws IOException {
        Type type = column.physical();
        boolean integers = type == Type.INT32 || type == Type.INT64;
        if (type == Type.BOOLEAN && (encoding == Encoding.PLAIN || encoding == Encoding.RLE)) {
            Runs bits = encoding == Encoding.RLE ? Runs.afterLength(page, 1) : Runs.packed(page, 1);
            return count ->
                    LongVector.of(Arrays.stream(bits.read(count)).asLongStream().toArray());
        } else if (encoding == Encoding.PLAIN) {
            return plain(column, page);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && column.width() > 0) {
            return plain(column, joinStreams(page, column.width()));
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && integers) {
            return integers(differences(page, atMost), type == Type.INT32);
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && type == Type.BYTE_ARRAY) {
            return new DeltaBytes(page, atMost, false);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY
                && (type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY)) {
            return new DeltaBytes(page, atMost, true);
        }
        throw new IOException("values of type %s cannot have the encoding %s".formatted(type, encoding));
    }

    private static PageValues plain(ParquetColumn column, ByteBuffer page) {
        return count -> {
            int leastBytes = column.physical() == Type.BYTE_ARRAY ? Integer.BYTES : column.width();
            Metadata.require(
                    (long) count * leastBytes <= page.remaining(), "a page has fewer values than its header gives");
            return switch (column.physical()) {
                case INT32, FLOAT -> {
                    long[] values = new long[count];
                    ByteBuffer stored = Runs.take(page, count * Integer.BYTES);
                    for (int i = 0; i < count; i++) {
                        values[i] = stored.getInt(i * Integer.BYTES);
                    }
                    yield LongVector.of(values);
                }
                case INT64, DOUBLE -> {
                    long[] values = new long[count];
                    Runs.take(page, count * Long.BYTES).asLongBuffer().get(values);
                    yield LongVector.of(values);
                }
                default -> plainBytes(page, count, column.width());
            };
        };
    }

    private static FlatVector plainBytes(ByteBuffer page, int count, int width) {
        VectorBuilder values = new VectorBuilder(Layout.BYTES, count);
        for (int i = 0; i < count; i++) {
            int length = width > 0 ? width : page.getInt();
            int start = page.arrayOffset() + Objects.checkFromIndexSize(page.position(), length, page.limit());
            values.appendBytes(page.array(), start, start + length);
            page.position(page.position() + length);
        }
        return values.build();
    }

    /** The page holds the first byte of every value, then the second of every value, and so on. */
    private static ByteBuffer joinStreams(ByteBuffer page, int width) throws IOException {
        Metadata.require(page.remaining() % width == 0, "a page ends in the middle of a value");
        byte[] joined = new byte[page.remaining()];
        for (int stream = 0; stream < width && stream < joined.length; stream++) {
            for (int at = stream; at < joined.length; at += width) {
                joined[at] = page.get();
            }
        }
        return ByteBuffer.wrap(joined).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Takes delta-encoded integers from a page. The library allocates what their header asks for, so that is checked first. */
    static DeltaBinaryPackingValuesReader differences(ByteBuffer page, int atMost) throws IOException {
        ByteBuffer header = page.duplicate();
        long block = Runs.unsigned(header);
        long miniblocks = Runs.unsigned(header);
        long count = Runs.unsigned(header);
        Metadata.require(
                miniblocks > 0 && miniblocks <= block && block <= LARGEST_BLOCK && count >= 0 && count <= atMost,
                "a page of differences has an impossible header");
        ByteBufferInputStream bytes = ByteBufferInputStream.wrap(page.slice());
        DeltaBinaryPackingValuesReader values = new DeltaBinaryPackingValuesReader();
        values.initFromPage((int) count, bytes);
        page.position(page.position() + (int) bytes.position());
        return values;
    }

    private static PageValues integers(DeltaBinaryPackingValuesReader stored, boolean narrow) {
        return count -> {
            long[] values = new long[count];
            for (int i = 0; i < count; i++) {
                values[i] = narrow ? stored.readInteger() : stored.readLong();
            }
            return LongVector.of(values);
        };
    }
}
