package dev.asterism.formats.parquet;

import com.google.protobuf.ByteString;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Encodes one column of one row group: with a dictionary while that pays, and with checksums and bounds. */
final class ChunkEncoder {
    private static final int PAGE_BYTES = 1 << 20;
    private static final int PAGE_ROWS = 1 << 15;
    private static final int LONGEST_BOUND = 64;
    private static final ParquetProperties ENCODERS =
            ParquetProperties.builder().build();

    /** The pages of a chunk. The offsets in its description count from the start of its first page. */
    record Encoded(ByteString pages, ColumnMetaData description) {}

    private record Value(FlatVector vector, int row) {}

    private final SchemaElement column;
    private final TypeKind kind;
    private final CompressionCodec codec;
    private final ValuesWriter levels;
    private final ValuesWriter values;
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private ByteString pages = ByteString.EMPTY;
    private long plainBytes;
    private long rows;
    private long nulls;
    private int rowsInPage;
    private @Nullable Value least;
    private @Nullable Value greatest;

    private ChunkEncoder(SchemaElement column, TypeKind kind, CompressionCodec codec) {
        this.column = column;
        this.kind = kind;
        this.codec = codec;
        PrimitiveTypeName physical = column.type == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(column.type.name());
        ColumnDescriptor descriptor = new ColumnDescriptor(
                new String[] {column.name},
                Types.optional(physical).length(column.type_length).named(column.name),
                0,
                1);
        this.levels = ENCODERS.newDefinitionLevelWriter(descriptor);
        this.values = ENCODERS.newValuesWriter(descriptor);
    }

    static Encoded encode(SchemaElement column, TypeKind kind, CompressionCodec codec, List<FlatVector> vectors) {
        ChunkEncoder encoder = new ChunkEncoder(column, kind, codec);
        try {
            for (FlatVector vector : vectors) {
                encoder.add(vector);
            }
            return encoder.finish();
        } catch (IOException inMemory) {
            throw new UncheckedIOException(inMemory);
        }
    }

    private void add(FlatVector vector) throws IOException {
        for (int row = 0; row < vector.size(); row++) {
            boolean absent = vector.isNull(row);
            levels.writeInteger(absent ? 0 : 1);
            if (absent) {
                nulls++;
            } else {
                write(vector, row);
                widenBounds(vector, row);
            }
            if (++rowsInPage == PAGE_ROWS || values.getBufferedSize() >= PAGE_BYTES) {
                endPage();
            }
        }
    }

    private void write(FlatVector vector, int row) {
        switch (column.type) {
            case BOOLEAN -> values.writeBoolean(((LongVector) vector).values()[row] != 0);
            case INT32 -> values.writeInteger((int) ((LongVector) vector).values()[row]);
            case INT64 -> values.writeLong(((LongVector) vector).values()[row]);
            case FLOAT -> values.writeFloat((float) ((DoubleVector) vector).values()[row]);
            case DOUBLE -> values.writeDouble(((DoubleVector) vector).values()[row]);
            default -> values.writeBytes(binary(vector, row));
        }
    }

    private Binary binary(FlatVector vector, int row) {
        if (vector instanceof BytesVector bytes) {
            return Binary.fromConstantByteArray(bytes.data(), bytes.offsets()[row], bytes.length(row));
        }
        WideVector wide = (WideVector) vector;
        return Binary.fromConstantByteArray(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(wide.high(row) ^ (kind == TypeKind.UUID ? Long.MIN_VALUE : 0))
                .putLong(wide.lows()[row])
                .array());
    }

    /** Floating-point columns get no bounds, since readers disagree about where NaN lies. */
    private void widenBounds(FlatVector vector, int row) {
        if (kind.isFloating() || kind == TypeKind.BOOLEAN) {
            return;
        }
        if (least == null || vector.compare(row, least.vector(), least.row()) < 0) {
            least = new Value(vector, row);
        }
        if (greatest == null || vector.compare(row, greatest.vector(), greatest.row()) > 0) {
            greatest = new Value(vector, row);
        }
    }

    private void endPage() throws IOException {
        // The bytes come first, since making them may give up the dictionary.
        BytesInput content = BytesInput.concat(levels.getBytes(), values.getBytes());
        Encoding encoding = Encoding.valueOf(values.getEncoding().name());
        encodings.add(encoding);
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(rowsInPage, encoding, Encoding.RLE, Encoding.RLE));
        pages = pages.concat(page(header, content));
        levels.reset();
        values.reset();
        rows += rowsInPage;
        rowsInPage = 0;
    }

    private ByteString page(PageHeader header, BytesInput content) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(content.size()));
        content.writeAllTo(plain);
        byte[] stored = Codecs.compress(codec, plain.toByteArray());
        CRC32 checksum = new CRC32();
        checksum.update(stored);
        header.setUncompressed_page_size(plain.size())
                .setCompressed_page_size(stored.length)
                .setCrc((int) checksum.getValue());
        ByteString.Output page = ByteString.newOutput();
        Util.writePageHeader(header, page);
        plainBytes += page.size() + plain.size();
        page.write(stored);
        return page.toByteString();
    }

    private Encoded finish() throws IOException {
        if (rowsInPage > 0) {
            endPage();
        }
        DictionaryPage dictionary = values.toDictPageAndClose();
        ByteString first = ByteString.EMPTY;
        if (dictionary != null) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(
                            new DictionaryPageHeader(dictionary.getDictionarySize(), Encoding.PLAIN_DICTIONARY));
            first = page(header, dictionary.getBytes());
        }
        ByteString all = first.concat(pages);
        ColumnMetaData description = new ColumnMetaData(
                        column.type,
                        List.copyOf(encodings),
                        List.of(column.name),
                        codec,
                        rows,
                        plainBytes,
                        all.size(),
                        first.size())
                .setStatistics(statistics());
        return new Encoded(all, dictionary == null ? description : description.setDictionary_page_offset(0));
    }

    private Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (least != null && greatest != null) {
            byte[] low = bound(least);
            byte[] high = bound(greatest);
            if (Math.max(low.length, high.length) <= LONGEST_BOUND) {
                statistics.setMin_value(low).setMax_value(high);
            }
        }
        return statistics;
    }

    private byte[] bound(Value value) {
        if (!(value.vector() instanceof LongVector numbers)) {
            return binary(value.vector(), value.row()).getBytes();
        }
        byte[] little = ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(numbers.values()[value.row()])
                .array();
        return column.type == Type.INT32 ? Arrays.copyOf(little, Integer.BYTES) : little;
    }
}
