package dev.asterism.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.formats.chunk.Compression;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.storage.type.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is made of a file when nothing is said about it. */
class DetectionTest {
    private static final List<FileColumn> INFERRED = List.of();
    private static final List<FileColumn> SALE = List.of(
            new FileColumn("name", DataType.VARCHAR, true),
            new FileColumn("day", DataType.DATE, true),
            new FileColumn("amount", DataType.decimal(18, 2), true));
    private static final String PLAIN = "name,day,amount\nZoë,2024-01-31,1234.50\nAl,2024-02-01,-7.00\n";
    private static final String ROWS = "[[Zoë, 2024-01-31, 1234.50], [Al, 2024-02-01, -7.00]]";

    private CsvFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new CsvFiles(folder);
    }

    private String infer(String text, String... options) {
        return files.steadyOutcome(text.getBytes(StandardCharsets.UTF_8), INFERRED, options);
    }

    private String load(String text, String... options) {
        return files.steadyOutcome(text.getBytes(StandardCharsets.UTF_8), SALE, options);
    }

    private void assertSales(byte[] file) {
        String shown = new String(file, StandardCharsets.UTF_8);
        assertThat(files.steadyOutcome(file, SALE)).as(shown).isEqualTo(ROWS);
        assertThat(files.steadyOutcome(file, INFERRED))
                .as(shown)
                .isEqualTo("name VARCHAR, day DATE, amount NUMERIC: " + ROWS);
    }

    @Test
    void aNameLikeATruthValueMayStandOverAnEmptyColumn() {
        assertThat(infer("id,big,f\n2,,\n")).startsWith("id BIGINT, big VARCHAR, f VARCHAR");
        assertThat(infer("id,big,f\n")).contains("could be a header or a row");
    }

    @Test
    void readsOneTableHoweverItWasSaved() {
        for (String saved : List.of(
                PLAIN,
                PLAIN.replace(',', '\t').replace("\n", "\r"),
                PLAIN.replace(',', '|').replace("\n", "|\r\n"),
                PLAIN.replace(",", ", "),
                PLAIN.replace("\n", ",,\n"),
                PLAIN.replaceAll("[^,\n]+", "\"$0\""),
                PLAIN.replaceAll("[^,\n]+", "'$0'"),
                PLAIN.replace("\nAl", "\n,,\n\nAl") + ",,\n , ,\n\u001A",
                "sep=;\r\n" + PLAIN.replace(',', ';'),
                "Sales report\n" + PLAIN,
                "Sales, by name\n" + PLAIN,
                "Sales report,,\n,,\n" + PLAIN,
                "Exported by,Ann\nOn,2024-03-01\n\n" + PLAIN,
                "# made by, for, with\n# version 2\n" + PLAIN,
                "# made by a program\n\n\n" + PLAIN,
                "name;day;amount\nZoë;31.01.2024;1.234,50\nAl;01.02.2024;-7,00\n",
                "name;day;amount\nZoë;31/01/2024;1\u00A0234,50\nAl;01/02/2024;7,00-\n",
                "name,day,amount\nZoë,1/31/2024,\"1,234.50\"\nAl,2/1/2024,(7.00)\n",
                "name,day,amount\nZoë,\"Jan 31, 2024\",1'234.50\nAl,1 Feb 2024,−7.00\n")) {
            assertSales(saved.getBytes(StandardCharsets.UTF_8));
        }
    }

    @Test
    void findsEncodingAndCompression() throws IOException {
        assertSales(PLAIN.getBytes(StandardCharsets.UTF_16));
        for (Compression compression : List.of(Compression.GZIP, Compression.ZSTD)) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            for (String member : PLAIN.split("(?=Al)", -1)) {
                try (OutputStream out = compression.compress(packed)) {
                    out.write(member.getBytes(StandardCharsets.UTF_8));
                }
            }
            assertSales(packed.toByteArray());
            for (int cut : new int[] {1, 5, 12}) {
                assertThat(files.steadyOutcome(Arrays.copyOf(packed.toByteArray(), packed.size() - cut), SALE))
                        .startsWith("XX001 f.csv is damaged");
            }
        }
    }

    @Test
    void guessesNoEncoding() {
        Map<String, String> foreign = Map.of(
                "windows-1252",
                "Þórður",
                "windows-1254",
                "Ayşe",
                "ISO-8859-2",
                "Paweł",
                "windows-1251",
                "Привет",
                "GBK",
                "北京市",
                "x-MacRoman",
                "Müller",
                "windows-1250",
                "Wałęsa");
        foreign.forEach((encoding, name) -> {
            byte[] file = ("name,n\n" + name + ",1\n").getBytes(Charset.forName(encoding));
            assertThat(files.steadyOutcome(file, INFERRED))
                    .startsWith("22021 f.csv, line 2")
                    .contains("ENCODING");
            assertThat(files.steadyOutcome(file, INFERRED, "ENCODING", encoding))
                    .contains(name);
        });
        for (byte[] file : List.of(
                PLAIN.getBytes(StandardCharsets.UTF_16LE),
                PLAIN.getBytes(StandardCharsets.UTF_16BE),
                "Straße,n\na,1\n".getBytes(StandardCharsets.ISO_8859_1))) {
            assertThat(files.steadyOutcome(file, INFERRED))
                    .startsWith("22021 f.csv, line 1")
                    .contains("ENCODING");
        }
        byte[] mixed = "name,n\nZoÃ«,1\nZoë,2\n".getBytes(StandardCharsets.ISO_8859_1);
        assertThat(files.steadyOutcome(mixed, INFERRED)).startsWith("22021 f.csv, line 3");
    }

    @Test
    void weighsTheWholeFile() {
        String start = "name;day;amount\n" + "a;01/02/2024;1.250\n".repeat(30_000);
        byte[] file = (start + "é;13/02/2024;0,5\n").getBytes(StandardCharsets.UTF_8);
        assertThat(files.outcome(file, SALE, Map.of(), 1 << 16))
                .startsWith("[[a, 2024-02-01, 1250.00]")
                .endsWith("[é, 2024-02-13, 0.50]]");
        byte[] late = ("n,code\n" + "1,2\n".repeat(100_000) + "1.5,007\n").getBytes(StandardCharsets.UTF_8);
        assertThat(files.outcome(late, INFERRED, Map.of(), 1 << 16))
                .startsWith("n NUMERIC, code VARCHAR: ")
                .endsWith("[1.5, 007]]");
    }

    @Test
    void infersTypesThatLoseNothing() {
        Map<String, String> types = new LinkedHashMap<>();
        types.put("1|-9223372036854775808", "BIGINT");
        types.put("1|9223372036854775808", "VARCHAR");
        types.put("1|007", "VARCHAR");
        types.put("+4930123456|+4940123456", "VARCHAR");
        types.put("12E34|5", "VARCHAR");
        types.put("192.168.100.200|172.116.100.201", "VARCHAR");
        types.put("1.2.10|1.3.11", "VARCHAR");
        types.put("$5|$6", "VARCHAR");
        types.put("NO|NO", "VARCHAR");
        types.put("1.5|12345678901234567890.25", "NUMERIC");
        types.put("1.5e-3|2", "DOUBLE");
        types.put("0.30000000000000004|NaN", "DOUBLE");
        types.put("TRUE|false|NA", "BOOLEAN");
        types.put("Yes|No", "BOOLEAN");
        types.put("2024-01-31|2024-02-30", "VARCHAR");
        types.put("13/01/2024|01/13/2024", "VARCHAR");
        types.put("2024-01-31|2024-01-31T10:11:12.5", "TIMESTAMP");
        types.put("1/31/2024 1:05 PM|2/1/2024 11:00 AM", "TIMESTAMP");
        types.put("2024-01-31 10:11:12Z|2024-01-31 10:11:12+01", "TIMESTAMP WITH TIME ZONE");
        types.put("\"1/31/2024, 1:05:00\u202FPM\"|2/1/2024 11:00:00\u202FAM", "TIMESTAMP");
        types.put("10:11|23:59:59", "TIME");
        types.forEach((values, type) -> assertThat(infer("x,y\n" + values.replace("|", ",a\n") + ",a\n"))
                .as(values)
                .startsWith("x " + type + ", y VARCHAR: "));
    }

    @Test
    void asksWhereAFileCouldMeanTwoThings() {
        String dates = "name,day,amount\na,01/02/2024,1\n";
        String numbers = "name;day;amount\na;2024-01-02;1.250\n";
        for (String outcome : List.of(infer(dates), load(dates))) {
            assertThat(outcome).startsWith("22007").contains("column day", "'01/02/2024'", "DATE_ORDER");
        }
        for (String outcome : List.of(infer(numbers), load(numbers))) {
            assertThat(outcome).startsWith("22P02").contains("column amount", "'1.250'", "DECIMAL_SEPARATOR");
        }
        assertThat(infer(dates, "DATE_ORDER", "MDY")).endsWith("[[a, 2024-01-02, 1]]");
        assertThat(load(numbers, "DECIMAL_SEPARATOR", ",")).isEqualTo("[[a, 2024-01-02, 1250.00]]");
        assertThat(load("a,24/01/31,1\n")).contains("'YMD'");
        assertThat(infer("a,b;c\nd,e;f\n")).startsWith("22P04").contains("DELIMITER");
        assertThat(infer("name,city,\nAnn,Paris,\n\nBob,Rome,moved\nCy,Oslo,left\n"))
                .startsWith("22P04 f.csv, line 4")
                .contains("SKIP 0");
        List<FileColumn> texts =
                List.of(new FileColumn("name", DataType.VARCHAR, true), new FileColumn("city", DataType.VARCHAR, true));
        assertThat(files.steadyOutcome("name,town\nAnn,Paris\n".getBytes(StandardCharsets.UTF_8), texts))
                .startsWith("22P04")
                .contains("HEADER true");
        assertThat(infer("id,1,2\n7,8,9\n")).startsWith("22P04").contains("HEADER");
        assertThat(load("a,2024-01-01,1\n" + PLAIN))
                .startsWith("22P04 f.csv, line 2")
                .contains("SKIP 1");
        assertThat(load("a,2024-01-01,1\n" + PLAIN, "SKIP", "1")).isEqualTo(ROWS);
    }

    @Test
    void tellsAHeaderFromARow() {
        assertThat(infer("a,1\nb,2\n")).isEqualTo("column1 VARCHAR, column2 BIGINT: [[a, 1], [b, 2]]");
        assertThat(infer("a;1,5\nb;2,5\n")).endsWith("[[a, 1.5], [b, 2.5]]");
        assertThat(infer("a,NA\nb,2\n")).endsWith("[[a, null], [b, 2]]");
        assertThat(infer("land,2021,2022\nx,1,2\n")).startsWith("land VARCHAR, 2021 BIGINT, 2022 BIGINT: ");
        assertThat(infer(",a,A\n0,x,y\n1,z,w\n")).startsWith("column1 BIGINT, a VARCHAR, A_2 VARCHAR: [[0, x, y]");
        assertThat(infer("a,b\nx,y\n\nz,w\n")).isEqualTo("a VARCHAR, b VARCHAR: [[x, y], [z, w]]");
        assertThat(infer("price\n1,5\n2,25\n")).isEqualTo("price NUMERIC: [[1.5], [2.25]]");
        assertThat(infer("tags\na;b\nc;d\n")).isEqualTo("tags VARCHAR: [[a;b], [c;d]]");
        assertThat(infer("a,b\n1,2,3\n4,5,6\n")).startsWith("22P04 f.csv, line 2");
        assertThat(infer("Name\nSmith, John\nDoe, Jane\n")).isEqualTo("Name VARCHAR: [[Smith, John], [Doe, Jane]]");
        assertThat(infer("poll,yes,no\nq,5,6\n")).isEqualTo("poll VARCHAR, yes BIGINT, no BIGINT: [[q, 5, 6]]");
        assertThat(infer("t,f\n1,5\n")).isEqualTo("t BIGINT, f BIGINT: [[1, 5]]");
        assertThat(infer("a,yes\nb,no\n")).endsWith("[[a, true], [b, false]]");
        assertThat(infer("a,b\n")).isEqualTo("a VARCHAR, b VARCHAR: []");
    }

    @Test
    void readsWordsForNullOnlyWhereTheyCannotBeValues() {
        assertThat(infer("land,n\nNA,NA\nNULL,1\n")).endsWith("[[NA, null], [NULL, 1]]");
        assertThat(infer("land,n\nNULL,NULL\n\"NULL\",1\n")).endsWith("[[null, null], [NULL, 1]]");
        assertThat(load("\\N,\\N,#N/A\n")).isEqualTo("[[null, null, null]]");
        assertThat(load("a,,N/A\n", "NULL", "")).startsWith("22P02");
        assertThat(load(PLAIN + ",,\n", "KEEP_BLANK_ROWS", "true")).endsWith("[null, null, null]]");
    }

    @Test
    void setsBadRowsAsideAndKeepsTheRest() {
        byte[] file = "name,day,amount\na,,1\nb,never,2\nc,3\n\"d\"x,,4\n\"e\ne\",,5\nf,,six\n\"g,,7\nh,,8\n"
                .getBytes(StandardCharsets.UTF_8);
        for (int chunkBytes : new int[] {1, 9, 1 << 10}) {
            List<RejectedRow> rejected = new ArrayList<>();
            assertThat(CsvFiles.rows(files.open(file, SALE, Map.of(), chunkBytes), rejected::add))
                    .hasToString("[[a, null, 1.00], [e\ne, null, 5.00], [h, null, 8.00]]");
            assertThat(rejected.stream().map(row -> row.line() + " " + row.column() + " " + row.text()))
                    .containsExactly(
                            "3 day b,never,2", "4 amount c,3", "5 name \"d\"x,,4", "8 amount f,,six", "9 name \"g,,7");
        }
    }
}
