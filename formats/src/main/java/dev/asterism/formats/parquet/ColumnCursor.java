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
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.parquet.column.values.bitpacking.Packer;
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

/** Reads one column of one row group, holding one page at a time. */
final class ColumnCursor {
    private static final int LARGEST_PAGE = 256 << 20;
    private static final int LARGEST_HEADER = 16 << 20;
    /** The most that one column of a batch may take when its rows share their bytes in the file. */
    private static final int BATCH_BYTES = 4 << 20;
    /** The buffer and the decoders of a cursor. */
    private static final int OWN_BYTES = 5 << 10;

    private final ParquetColumn column;
    private final ColumnMetaData chunk;
    private final FileRange pages;
    private final BufferShare memory;
    private long pageBytes;
    private long rowsInLaterPages;
    private @Nullable FlatVector dictionary;
    private int longestEntry;

    // The current page. It has either values or codes into the dictionary, unless all its rows are NULL.
    private int rowsInPage;
    private @Nullable Runs levels;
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
                start > 0 && start < dataEnd && chunk.type == column.physical() && chunk.num_values == group.num_rows,
                "the column's description does not fit the file");
        // Old writers understate a chunk's length, so its count of rows tells where it ends.
        this.pages = new FileRange(file, start, dataEnd);
        this.rowsInLaterPages = group.num_rows;
    }

    /** How many rows the next {@link #read} may take, for about so many bytes. There must be rows left. */
    int available(long bytes) throws IOException {
        while (rowsInPage == 0) {
            nextPage();
        }
        int longest = values == null ? longestEntry : values.longestShared();
        return (int) Math.min(rowsInPage, Math.max(1, Math.min(bytes, BATCH_BYTES) / Math.max(1, longest)));
    }

    Vector read(int rows) throws IOException {
        rowsInPage -= rows;
        long[] nulls = levels == null ? null : nulls(levels.read(rows));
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
        for (int entry : entries) {
            Objects.checkIndex(entry, dictionary.size());
        }
        int[] ofRow = nulls == null ? entries : spread(entries, rows, nulls);
        return dictionary instanceof BytesVector
                ? new DictionaryVector(dictionary, ofRow, rows, nulls)
                : dictionary.gather(ofRow, rows).withNulls(nulls);
    }

    private static long @Nullable [] nulls(int[] levels) throws IOException {
        long[] nulls = null;
        for (int row = 0; row < levels.length; row++) {
            if (levels[row] != 1) {
                Metadata.require(levels[row] == 0, "a page has an impossible definition level");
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
        levels = null;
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
        holdPage(size);
    }

    private boolean isOptional() {
        return column.levels().definition() > 0;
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
        if (!isOptional()) {
            levels = null;
        } else if (header.definition_level_encoding == Encoding.BIT_PACKED) {
            levels = Runs.ofBits(Runs.take(page, (header.num_values + Byte.SIZE - 1) / Byte.SIZE), Packer.BIG_ENDIAN);
        } else {
            levels = Runs.afterLength(page);
        }
        start(header.num_values, header.encoding, page);
    }

    /** In the second version, the levels stand before the compressed values. */
    private void startSecondVersion(DataPageHeaderV2 header, byte[] stored, int size) throws IOException {
        ByteBuffer page = wrap(stored).position(header.repetition_levels_byte_length);
        ByteBuffer definitions = Runs.take(page, header.definition_levels_byte_length);
        levels = isOptional() ? new Runs(definitions, 1) : null;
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
        values = coded || !page.hasRemaining() ? null : PageValues.of(encoding, column, page, rows);
        codes = coded && page.hasRemaining() ? new Runs(page, page.get()) : null;
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
