package dev.asterism.compat.files;

import static dev.asterism.compat.files.FileRoundTripTest.asterism;
import static dev.asterism.compat.files.FileRoundTripTest.rows;
import static dev.asterism.compat.files.FileRoundTripTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Spark, Hadoop and older writers put in a file. Each file is made by hand, with one page for each column. */
class OlderParquetTest {
    private static final Map<String, String> OLD_SPARK = Map.of("org.apache.spark.version", "2.4.8");

    @TempDir
    Path folder;

    /** A leaf's page, as it is stored. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Page(int entries, int size, CompressionCodec codec, byte[] stored) {
        static Page plain(int entries, ByteBuffer content) {
            return new Page(entries, content.position(), CompressionCodec.UNCOMPRESSED, filled(content));
        }
    }

    private static ByteBuffer bytes() {
        return ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] filled(ByteBuffer buffer) {
        byte[] content = new byte[buffer.position()];
        buffer.get(0, content);
        return content;
    }

    private static SchemaElement required(String name, Type type) {
        return new SchemaElement(name).setType(type).setRepetition_type(FieldRepetitionType.REQUIRED);
    }

    /** Returns the call that reads the file. */
    private String write(
            String name, int rows, Map<String, String> properties, List<SchemaElement> columns, Page... pages)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(StandardCharsets.US_ASCII));
        List<SchemaElement> leaves =
                columns.stream().filter(SchemaElement::isSetType).toList();
        RowGroup group = new RowGroup(new ArrayList<>(), 0, rows);
        for (int leaf = 0; leaf < pages.length; leaf++) {
            Page page = pages[leaf];
            int start = out.size();
            Util.writePageHeader(
                    new PageHeader(PageType.DATA_PAGE, page.size(), page.stored().length)
                            .setData_page_header(new DataPageHeader(
                                    page.entries(), Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED)),
                    out);
            out.write(page.stored());
            group.addToColumns(new ColumnChunk(0)
                    .setMeta_data(new ColumnMetaData(
                            leaves.get(leaf).type,
                            List.of(),
                            List.of(),
                            page.codec(),
                            page.entries(),
                            page.size(),
                            out.size() - start,
                            start)));
        }
        List<SchemaElement> schema = new ArrayList<>(columns);
        schema.add(0, new SchemaElement("schema").setNum_children(leaves.size()));
        FileMetaData footer = new FileMetaData(1, schema, rows, List.of(group));
        properties.forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
        int dataEnd = out.size();
        Util.writeFileMetaData(footer, out);
        out.write(
                bytes().putInt(out.size() - dataEnd)
                        .put("PAR1".getBytes(StandardCharsets.US_ASCII))
                        .array(),
                0,
                8);
        return "read_parquet('" + Files.write(folder.resolve(name), out.toByteArray()) + "')";
    }

    private static String answer(String... statements) throws SQLException {
        try (Connection ours = asterism()) {
            run(ours, Arrays.copyOf(statements, statements.length - 1));
            return rows(ours, statements[statements.length - 1]).toString();
        }
    }

    @Test
    void oldTimestampsAreInstants() throws IOException, SQLException {
        Instant instant = Instant.parse("2024-06-01T10:00:00Z");
        write(
                "a",
                1,
                Map.of(),
                List.of(
                        required("a", Type.INT96),
                        required("b", Type.INT64).setConverted_type(ConvertedType.TIMESTAMP_MILLIS)),
                Page.plain(1, bytes().putLong(Duration.ofHours(10).toNanos()).putInt(2_460_463)),
                Page.plain(1, bytes().putLong(instant.toEpochMilli())));
        assertThat(answer(
                        "CREATE TABLE t (a TIMESTAMPTZ, b TIMESTAMPTZ)",
                        "COPY t FROM '" + folder + "'",
                        "SELECT * FROM t"))
                .isEqualTo("[[2024-06-01 12:00:00+02, 2024-06-01 12:00:00+02]]");
    }

    @Test
    void theFooterSaysWhichCalendarCountedTheDays() throws IOException, SQLException {
        // The Julian calendar was nine days behind in 1500, and two ahead in the year 1.
        List<SchemaElement> date = List.of(required("d", Type.INT32).setConverted_type(ConvertedType.DATE));
        Page days = Page.plain(
                3,
                bytes().putInt((int) LocalDate.of(1500, 1, 10).toEpochDay())
                        .putInt((int) LocalDate.of(0, 12, 30).toEpochDay())
                        .putInt(0));
        assertThat(answer("SELECT * FROM " + write("a", 3, OLD_SPARK, date, days)))
                .isEqualTo("[[1500-01-01], [0001-01-01], [1970-01-01]]");
        assertThat(answer("SELECT * FROM " + write("a", 3, Map.of("org.apache.spark.version", "4.0.1"), date, days)))
                .startsWith("[[1500-01-10]");
        // The old calendar knows no local mean time, so its noon in Berlin is always 11:00 in UTC.
        Page noon =
                Page.plain(1, bytes().putLong(Duration.ofHours(11).toNanos()).putInt(2_268_933));
        Map<String, String> onRequest =
                Map.of("org.apache.spark.legacyINT96", "", "org.apache.spark.timeZone", "Europe/Berlin");
        assertThat(answer("SELECT CAST(t AS TIMESTAMP) FROM "
                        + write("a", 1, onRequest, List.of(required("t", Type.INT96)), noon)))
                .isEqualTo("[[1500-01-01 12:00:00]]");
    }

    @Test
    void framesOfHadoopAndLargeWindowsOfZstdAreRead() throws IOException, SQLException {
        ByteBuffer values = bytes();
        IntStream.range(0, 1000).forEach(n -> values.putInt(n % 10));
        ByteBuffer frames = ByteBuffer.allocate(8192).putInt(4000);
        byte[] packed = new byte[8192];
        for (int from = 0; from < 4000; from += 1000) {
            int length = new Lz4Compressor().compress(filled(values), from, 1000, packed, 0, packed.length);
            frames.putInt(length).put(packed, 0, length);
        }
        // The compressor's header is the magic number, flags and two bytes of size. It gets a window of 128 MB instead.
        int length = new ZstdCompressor().compress(filled(values), 0, 4000, packed, 0, packed.length);
        ByteBuffer wide = ByteBuffer.allocate(length - 1)
                .put(packed, 0, 4)
                .put((byte) (packed[4] & 4))
                .put((byte) (17 << 3))
                .put(packed, 7, length - 7);
        String file = write(
                "a",
                1000,
                Map.of(),
                List.of(required("a", Type.INT32), required("b", Type.INT32)),
                new Page(1000, 4000, CompressionCodec.LZ4, filled(frames)),
                new Page(1000, 4000, CompressionCodec.ZSTD, wide.array()));
        assertThat(answer("SELECT sum(a), sum(b) FROM " + file)).isEqualTo("[[4500, 4500]]");
    }

    @Test
    void namesThatDifferOnlyInCaseDoNotSwap() throws IOException, SQLException {
        Page one = Page.plain(1, bytes().putInt(1));
        Page two = Page.plain(1, bytes().putInt(2));
        write("1", 1, Map.of(), List.of(required("x", Type.INT32), required("X", Type.INT32)), one, two);
        write("2", 1, Map.of(), List.of(required("X", Type.INT32), required("x", Type.INT32)), two, one);
        assertThat(answer(
                        "CREATE TABLE t AS SELECT * FROM read_parquet('" + folder + "')",
                        "COPY t FROM '" + folder + "'",
                        "SELECT DISTINCT * FROM t"))
                .isEqualTo("[[1, 2]]");
    }

    @Test
    void theIndexOfPandasFillsNoColumn() throws IOException, SQLException {
        write(
                "a",
                1,
                Map.of(),
                List.of(required("x", Type.INT32), required("__index_level_0__", Type.INT32)),
                Page.plain(1, bytes().putInt(1)),
                Page.plain(1, bytes().putInt(2)));
        assertThat(answer(
                        "CREATE TABLE t (x INTEGER, yr INTEGER DEFAULT 7)",
                        "COPY t FROM '" + folder + "'",
                        "SELECT * FROM t"))
                .isEqualTo("[[1, 7]]");
    }

    @Test
    void aColumnOfNoTypeFitsAny() throws IOException, SQLException {
        SchemaElement untyped = required("d", Type.INT32)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setLogicalType(LogicalType.UNKNOWN(new NullType()));
        String file = write("1", 1, Map.of(), List.of(untyped), Page.plain(1, bytes().put((byte) 0)));
        assertThat(answer(
                        "CREATE TABLE t (d UUID)",
                        "COPY t FROM '" + folder + "'",
                        "INSERT INTO t SELECT * FROM " + file,
                        "SELECT * FROM t"))
                .isEqualTo("[[null], [null]]");
        write(
                "2",
                1,
                Map.of(),
                List.of(required("d", Type.INT32).setConverted_type(ConvertedType.DATE)),
                Page.plain(1, bytes().putInt(0)));
        assertThat(answer("SELECT d + 1 FROM read_parquet('" + folder + "')")).isEqualTo("[[null], [1970-01-02]]");
    }

    @Test
    void olderFormsOfListsAreRead() throws IOException, SQLException {
        SchemaElement bare = required("array", Type.INT32).setRepetition_type(FieldRepetitionType.REPEATED);
        SchemaElement list = new SchemaElement("list")
                .setNum_children(1)
                .setConverted_type(ConvertedType.LIST)
                .setRepetition_type(FieldRepetitionType.OPTIONAL);
        // A byte of repetition levels, a byte of definition levels, and the values.
        String file = write(
                "a",
                3,
                Map.of(),
                List.of(bare, list, bare),
                Page.plain(
                        4,
                        bytes().put((byte) 0b0100_0000)
                                .put((byte) 0b1101_0000)
                                .putInt(1)
                                .putInt(2)
                                .putInt(3)),
                Page.plain(
                        4,
                        bytes().put((byte) 0b0001_0000)
                                .put((byte) 0b00_01_10_10)
                                .putInt(4)
                                .putInt(5)));
        assertThat(answer("SELECT * FROM " + file)).isEqualTo("[[{1,2}, null], [{}, {}], [{3}, {4,5}]]");
    }

    @Test
    void aDecimalOfMoreThan38DigitsIsNumeric() throws Exception {
        ByteBuffer values = bytes();
        String large = "1234567890".repeat(5) + ".25";
        for (String number : List.of(large, "-1.50")) {
            byte[] unscaled = new BigDecimal(number).unscaledValue().toByteArray();
            values.putInt(unscaled.length).put(unscaled);
        }
        SchemaElement column = required("n", Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(76)
                .setScale(2);
        String file = write("wide.parquet", 2, Map.of(), List.of(column), Page.plain(2, values));
        assertThat(answer("SELECT CAST(n AS VARCHAR) FROM " + file + " WHERE n <> 0 ORDER BY n"))
                .isEqualTo("[[-1.50], [" + large + "]]");
    }
}
