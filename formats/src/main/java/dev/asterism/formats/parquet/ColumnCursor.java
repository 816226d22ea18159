package dev.asterism.formats.parquet;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.FileRange;
import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads one stored column of one row group, holding one page at a time. Inside a list, what is here called a row is an entry:
 * an item, or the place of a list that is empty or NULL.
 */
final class ColumnCursor implements FieldCursor {
    /** Some entries of a nested column, with their levels. */
    @SuppressWarnings("ArrayRecordComponent")
    record Entries(FlatVector values, int[] definitions, int[] repetitions) {}

    private static final int LARGEST_PAGE = 256 << 20;
    private static final int LARGEST_HEADER = 16 << 20;
    /** The most that one column of a batch may take when its rows share their bytes in the file. */
    private static final int BATCH_BYTES = 4 << 20;
    /** The buffer and the decoders of a cursor. */
    static final int OWN_BYTES = 5 << 10;

    private final ParquetColumn column;
    private final ColumnMetaData chunk;
    private final FileRange pages;
    private final BufferShare memory;
    private long pageBytes;
    private long decodedBytes;
    private long rowsInLaterPages;
    private @Nullable FlatVector dictionary;
    private int longestEntry;

    // The current page. It has either values or codes into the dictionary, unless all its rows are NULL.
    private int rowsInPage;
    private @Nullable Runs definitions;
    private @Nullable Runs repetitions;
    private @Nullable PageValues values;
    private @Nullable Runs codes;

    ColumnCursor(InputFile.Reading file, long dataEnd, ParquetColumn column, RowGroup group, BufferShare memory)
            throws IOException {
        this.memory = memory;
        memory.change(OWN_BYTES);
        ColumnChunk described = group.columns.get(column.chunk());
        if (described.isSetCrypto_metadata() || described.isSetFile_path()) {
            throw AsterismException.unsupported(
                    described.isSetCrypto_metadata() ? "an encrypted column" : "a column in another file");
        }
        Metadata.require(described.isSetMeta_data(), "the column is not described");
        this.column = column;
        this.chunk = described.meta_data;
        long start = chunk.dictionary_page_offset > 0 && chunk.dictionary_page_offset < chunk.data_page_offset
                ? chunk.dictionary_page_offset
                : chunk.data_page_offset;
        Metadata.require(
                start > 0
                        && start < dataEnd
                        && chunk.type == column.physical()
                        && (column.levels().repetition() > 0
                                ? chunk.num_values >= group.num_rows
                                : chunk.num_values == group.num_rows),
                "the column's description does not fit the file");
        // Old writers understate a chunk's length, so its count of rows tells where it ends.
        this.pages = new FileRange(file, start, dataEnd);
        this.rowsInLaterPages = chunk.num_values;
    }

    boolean isDone() {
        return rowsInPage == 0 && rowsInLaterPages == 0;
    }

    @Override
    public int available(long bytes) throws IOException {
        while (rowsInPage == 0) {
            nextPage();
        }
        int longest = values == null ? longestEntry : values.longestShared();
        return (int) Math.min(rowsInPage, Math.max(1, Math.min(bytes, BATCH_BYTES) / Math.max(1, longest)));
    }

    @Override
    public Vector read(int rows) throws IOException {
        boolean full =
                definitions == null || definitions.skipIfAll(column.levels().definition(), rows);
        return read(rows, full ? null : nulls(levels(definitions, rows)));
    }

    Entries readEntries(int count) throws IOException {
        int[] defined = levels(definitions, count);
        return new Entries(read(count, nulls(defined)).flatten(), defined, levels(repetitions, count));
    }

    private static int[] levels(@Nullable Runs levels, int count) throws IOException {
        return levels == null ? new int[count] : levels.read(count);
    }

    private Vector read(int rows, long @Nullable [] nulls) throws IOException {
        rowsInPage -= rows;
        int present = rows - Bitmaps.count(nulls);
        if (present == 0) {
            return ConstantVector.ofNull(column.type().layout(), rows);
        }
        if (values != null) {
            FlatVector dense = StoredValues.convert(values.read(present), column);
            return nulls == null ? dense : spread(dense, rows, nulls);
        }
        if (codes == null || dictionary == null) {
            throw new IOException("a page lacks its values or its dictionary");
        }
        int[] entries = codes.read(present);
        int[] ofRow = nulls == null ? entries : spread(entries, rows, nulls);
        requireEntries(entries, dictionary.size());
        return new DictionaryVector(dictionary, ofRow, rows, nulls);
    }

    private static void requireEntries(int[] codes, int entries) throws IOException {
        int outside = 0;
        for (int code : codes) {
            outside |= code | (entries - 1 - code);
        }
        Metadata.require(outside >= 0, "a code is not in its dictionary");
    }

    private long @Nullable [] nulls(int[] levels) throws IOException {
        int defined = column.levels().definition();
        long[] nulls = null;
        for (int row = 0; row < levels.length; row++) {
            if (levels[row] != defined) {
                Metadata.require(levels[row] < defined, "a page has an impossible definition level");
                nulls = nulls == null ? Bitmaps.allocate(levels.length) : nulls;
                Bitmaps.set(nulls, row);
            }
        }
        return nulls;
    }

    private static int[] spread(int[] dense, int rows, long[] nulls) {
        int[] spread = new int[rows];
        int next = 0;
        for (int row = 0; row < rows; row++) {
            spread[row] = Bitmaps.get(nulls, row) ? 0 : dense[next++];
        }
        return spread;
    }

    private static FlatVector spread(FlatVector dense, int rows, long[] nulls) {
        if (!(dense instanceof BytesVector bytes)) {
            return dense.gather(spread(Rows.range(0, dense.size()), rows, nulls), rows)
                    .withNulls(nulls);
        }
        int[] offsets = new int[rows + 1];
        int taken = 0;
        for (int row = 0; row < rows; row++) {
            taken += Bitmaps.get(nulls, row) ? 0 : 1;
            offsets[row + 1] = bytes.offsets()[taken];
        }
        return new BytesVector(bytes.data(), offsets, rows, nulls);
    }

    private void nextPage() throws IOException {
        PageHeader header = Metadata.read(new PageHeader(), pages, Math.min(LARGEST_HEADER, pages.remaining()));
        int size = header.uncompressed_page_size;
        Metadata.require(
                size >= 0 && header.compressed_page_size <= chunk.total_compressed_size,
                "a page is larger than its column");
        if (Math.max(size, header.compressed_page_size) > LARGEST_PAGE) {
            Metadata.require(size <= chunk.total_uncompressed_size, "a page is larger than its column");
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "a page is larger than %d MB".formatted(LARGEST_PAGE >> 20));
        }
        values = null;
        codes = null;
        definitions = null;
        repetitions = null;
        Metadata.require(
                header.compressed_page_size >= 0 && header.compressed_page_size <= pages.remaining(),
                "a page reaches past the end of the data");
        // The page is here as stored and as decompressed, and then as values.
        holdPage((long) size + Math.max(size, header.compressed_page_size));
        byte[] stored = Metadata.readExactly(pages, header.compressed_page_size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored);
            Metadata.require((int) checksum.getValue() == header.crc, "a page fails its checksum");
        }
        if (header.type == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header()) {
            readDictionary(
                    wrap(Codecs.decompress(chunk.codec, stored, 0, size)), header.dictionary_page_header.num_values);
        } else if (header.type == PageType.DATA_PAGE && header.isSetData_page_header()) {
            startFirstVersion(header.data_page_header, wrap(Codecs.decompress(chunk.codec, stored, 0, size)));
        } else if (header.type == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
            startSecondVersion(header.data_page_header_v2, stored, size);
        } else {
            Metadata.require(header.type == PageType.INDEX_PAGE, "a page is of no known kind");
        }
        holdPage(size + decodedBytes);
    }

    private void holdPage(long bytes) {
        memory.change(bytes - pageBytes);
        pageBytes = bytes;
    }

    private void readDictionary(ByteBuffer page, int entries) throws IOException {
        Metadata.require(
                entries >= 0 && entries / Byte.SIZE <= page.remaining(), "a dictionary has an impossible size");
        FlatVector read = StoredValues.convert(
                PageValues.of(Encoding.PLAIN, column, page, entries).read(entries), column);
        longestEntry = read instanceof BytesVector bytes
                ? IntStream.range(0, entries).map(bytes::length).max().orElse(0)
                : 0;
        memory.change(read.retainedBytes());
        dictionary = read;
    }

    private void startFirstVersion(DataPageHeader header, ByteBuffer page) throws IOException {
        repetitions = levels(
                header.repetition_level_encoding,
                page,
                header.num_values,
                column.levels().repetition());
        definitions = levels(
                header.definition_level_encoding,
                page,
                header.num_values,
                column.levels().definition());
        start(header.num_values, header.encoding, page);
    }

    private static @Nullable Runs levels(Encoding encoding, ByteBuffer page, int count, int greatest)
            throws IOException {
        if (greatest == 0) {
            return null;
        }
        int width = BytesUtils.getWidthFromMaxInt(greatest);
        return encoding == Encoding.BIT_PACKED ? Runs.reversed(page, count, width) : Runs.afterLength(page, width);
    }

    private static @Nullable Runs levels(ByteBuffer runs, int greatest) throws IOException {
        return greatest == 0 ? null : new Runs(runs, BytesUtils.getWidthFromMaxInt(greatest));
    }

    /** In the second version, the levels stand before the compressed values. */
    private void startSecondVersion(DataPageHeaderV2 header, byte[] stored, int size) throws IOException {
        ByteBuffer page = wrap(stored);
        repetitions = levels(
                Runs.take(page, header.repetition_levels_byte_length),
                column.levels().repetition());
        definitions = levels(
                Runs.take(page, header.definition_levels_byte_length),
                column.levels().definition());
        Metadata.require(size >= page.position(), "a page is smaller than its levels");
        CompressionCodec codec = header.is_compressed ? chunk.codec : CompressionCodec.UNCOMPRESSED;
        start(
                header.num_values,
                header.encoding,
                wrap(Codecs.decompress(codec, stored, page.position(), size - page.position())));
    }

    private void start(int rows, Encoding encoding, ByteBuffer page) throws IOException {
        Metadata.require(rows >= 0 && rows <= rowsInLaterPages, "the pages have more rows than their row group");
        rowsInLaterPages -= rows;
        rowsInPage = rows;
        boolean coded = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        // The library decodes a page's differences all at once, and text has up to two sets of them.
        decodedBytes = encoding.name().startsWith("DELTA") ? 2L * Long.BYTES * rows : 0;
        holdPage(pageBytes + decodedBytes);
        values = coded || !page.hasRemaining() ? null : PageValues.of(encoding, column, page, rows);
        codes = coded && page.hasRemaining() ? new Runs(page, page.get()) : null;
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
