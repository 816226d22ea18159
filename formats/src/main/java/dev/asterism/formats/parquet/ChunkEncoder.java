package dev.asterism.formats.parquet;

import com.google.protobuf.ByteString;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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
    private static final int PAGE_ENTRIES = 1 << 15;
    private static final int LONGEST_BOUND = 64;
    private static final ParquetProperties ENCODERS =
            ParquetProperties.builder().build();

    /** The pages of a chunk. The offsets in its description count from the start of its first page. */
    record Encoded(ByteString pages, ColumnMetaData description) {}

    private record Value(FlatVector vector, int row) {}

    private final List<String> path;
    private final SchemaElement column;
    private final TypeKind kind;
    private final CompressionCodec codec;
    /** The definition level of a value. One less is a NULL; in a list, two less is an empty list and three less a NULL one. */
    private final int defined;

    private final ValuesWriter repetitions;
    private final ValuesWriter levels;
    private final ValuesWriter values;
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private ByteString pages = ByteString.EMPTY;
    private long plainBytes;
    private long entries;
    private long nulls;
    private int entriesInPage;
    private @Nullable Value least;
    private @Nullable Value greatest;

    /** The elements lead from the top of the schema to the values: one for a plain column, and three for a list. */
    ChunkEncoder(List<SchemaElement> elements, TypeKind kind, CompressionCodec codec) {
        this.path = elements.stream().map(SchemaElement::getName).toList();
        this.column = elements.get(elements.size() - 1);
        this.defined = elements.size();
        this.kind = kind;
        this.codec = codec;
        PrimitiveTypeName physical = column.type == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(column.type.name());
        ColumnDescriptor descriptor = new ColumnDescriptor(
                path.toArray(String[]::new),
                Types.optional(physical).length(column.type_length).named(column.name),
                elements.size() > 1 ? 1 : 0,
                defined);
        this.repetitions = ENCODERS.newRepetitionLevelWriter(descriptor);
        this.levels = ENCODERS.newDefinitionLevelWriter(descriptor);
        this.values = ENCODERS.newValuesWriter(descriptor);
    }

    void add(FlatVector vector) throws IOException {
        for (int row = 0; row < vector.size(); row++) {
            addValue(vector, row);
            endRow();
        }
    }

    void add(ArrayColumn arrays) throws IOException {
        for (int row = 0; row < arrays.size(); row++) {
            if (arrays.length(row) == 0) {
                repetitions.writeInteger(0);
                addAbsent(arrays.isNull(row) ? 0 : 1);
            }
            for (int item = arrays.start(row); item < arrays.end(row); item++) {
                repetitions.writeInteger(item == arrays.start(row) ? 0 : 1);
                addValue(arrays.elements(), item);
            }
            endRow();
        }
    }

    private void addValue(FlatVector vector, int row) {
        if (vector.isNull(row)) {
            addAbsent(defined - 1);
            return;
        }
        levels.writeInteger(defined);
        write(vector, row);
        widenBounds(vector, row);
        entriesInPage++;
    }

    private void addAbsent(int level) {
        levels.writeInteger(level);
        nulls++;
        entriesInPage++;
    }

    private void endRow() throws IOException {
        if (entriesInPage >= PAGE_ENTRIES || values.getBufferedSize() >= PAGE_BYTES) {
            endPage();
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
        BytesInput content = BytesInput.concat(repetitions.getBytes(), levels.getBytes(), values.getBytes());
        Encoding encoding = Encoding.valueOf(values.getEncoding().name());
        encodings.add(encoding);
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entriesInPage, encoding, Encoding.RLE, Encoding.RLE));
        pages = pages.concat(page(header, content));
        repetitions.reset();
        levels.reset();
        values.reset();
        entries += entriesInPage;
        entriesInPage = 0;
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

    Encoded finish() throws IOException {
        if (entriesInPage > 0) {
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
                        column.type, List.copyOf(encodings), path, codec, entries, plainBytes, all.size(), first.size())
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
