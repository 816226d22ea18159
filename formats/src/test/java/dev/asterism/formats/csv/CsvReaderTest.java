package dev.asterism.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.formats.chunk.ChunkSplitter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.type.DataType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvReaderTest {
    private static final List<FileColumn> ID_AND_NAME = List.of(
            new FileColumn("id", DataType.INTEGER, false), new FileColumn("full_name", DataType.varchar(12), true));

    private CsvFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new CsvFiles(folder);
    }

    private String load(byte[] file, List<FileColumn> columns, String... options) {
        return files.steadyOutcome(file, columns, options);
    }

    private String load(String text, String... options) {
        return load(text.getBytes(StandardCharsets.UTF_8), ID_AND_NAME, options);
    }

    @Test
    void readsQuotedFields() {
        assertThat(load("1,\"a,b\"\n\"2\",\"say \"\"hi\"\"\"\n3,\"x\r\ny\"\n4, \"spaced\" \n5,5\" disk"))
                .isEqualTo("[[1, a,b], [2, say \"hi\"], [3, x\r\ny], [4, spaced], [5, 5\" disk]]");
        assertThat(load("1,'it\\'s \\\\ \\x'", "QUOTE", "'", "ESCAPE", "\\")).isEqualTo("[[1, it's \\ \\x]]");
        assertThat(load("1,\"open", "QUOTE", "")).isEqualTo("[[1, \"open]]");
    }

    @Test
    void tellsNullFromEmpty() {
        assertThat(load("1,\n2,\"\"\n")).isEqualTo("[[1, null], [2, ]]");
        assertThat(load("1,NA\n2,\"NA\"\n3,\n", "NULL", "NA")).isEqualTo("[[1, null], [2, NA], [3, ]]");
    }

    @Test
    void takesAnyLineEndAndSkipsBlankLines() {
        assertThat(load("\n1,a\r\n\r\n2,b\r3,c\n  \n\n")).isEqualTo("[[1, a], [2, b], [3, c]]");
        assertThat(load("")).isEqualTo("[]");
    }

    @Test
    void readsABlankLineOfASingleColumnAsNull() {
        assertThat(load("a\n\nb\n".getBytes(StandardCharsets.UTF_8), CsvFiles.textColumns("x"), "HEADER", "false"))
                .isEqualTo("[[a], [null], [b]]");
    }

    @Test
    void takesATrailingDelimiterOnlyFromEveryRow() {
        assertThat(load("1|a|\n2||\n", "DELIMITER", "|")).isEqualTo("[[1, a], [2, null]]");
        assertThat(load("1,a\n2,b,\n")).startsWith("22P04 f.csv, line 2: expected 2 fields but found 3");
        assertThat(load("1,a,\n2,b\n")).startsWith("22P04 f.csv, line 2, field 3: expected 3 fields");
        assertThat(load("1,a,\n2,b,c\n")).startsWith("22P04 f.csv, line 2, field 3: no column is left for 'c'");
    }

    @Test
    void matchesHeaderNamesInAnyOrderAndCase() {
        assertThat(load("Full Name, ID\na,1\n", "HEADER", "true")).isEqualTo("[[1, a]]");
        assertThat(load("full_name,id\na,1\n")).isEqualTo("[[1, a]]");
        assertThat(load("ID,Full Name\n1,a\n", "HEADER", "match")).isEqualTo("[[1, a]]");
        assertThat(load("full_name,id\na,1\n", "HEADER", "match")).contains("line 1", "HEADER MATCH needs id");
        assertThat(load("id,full_name,age\n1,a,2\n", "HEADER", "match")).contains("field 3");
        assertThat(load("id\n1\n", "HEADER", "match")).contains("lacks full_name");
        assertThat(load("id,full_name\n", "HEADER", "true")).isEqualTo("[]");
    }

    @Test
    void refusesAHeaderThatCouldMeanTwoThings() {
        assertThat(load("person,id\n7,1\n", "HEADER", "true"))
                .startsWith("22P04 f.csv, line 1")
                .contains("\"person\"");
        assertThat(load("id,person,age\n1,a,2\n")).contains("lacks full_name");
    }

    @Test
    void takesAHeaderWithColumnsTooFewOrTooManyOrUnderATitle() {
        assertThat(load("id\n1\n")).isEqualTo("[[1]]");
        assertThat(load("age,full_name,id\n2,a,1\n")).isEqualTo("[[1, a]]");
        assertThat(load("number,person\n1,a\n")).startsWith("22P04").contains("\"number\"", "SKIP");
        assertThat(load("number,person\n1,a\n", "HEADER", "false", "SKIP", "1")).isEqualTo("[[1, a]]");
        assertThat(load(",full_name\n0,a\n", "HEADER", "true")).isEqualTo("[[a]]");
        assertThat(load("Report,\nid,full_name\n1,a\n", "HEADER", "true")).isEqualTo("[[1, a]]");
        byte[] titled = "Report,\n,\nMay,\nx,y\na,b\n".getBytes(StandardCharsets.UTF_8);
        for (Map<String, String> options : List.of(Map.of("HEADER", "true"), Map.<String, String>of())) {
            assertThat(files.outcome(titled, CsvFiles.textColumns("x", "y"), options, 1 << 10))
                    .isEqualTo("[[a, b]]");
        }
    }

    @Test
    void dropsASpaceAfterEachDelimiterIfTheHeaderHasOne() {
        assertThat(load("id, full_name\n1, a b\n2, \n3, \" c\"\n4,d"))
                .isEqualTo("[[1, a b], [2, null], [3,  c], [4, d]]");
        assertThat(load("id,full_name\n1, a\n")).isEqualTo("[[1,  a]]");
    }

    @Test
    void neverGuessesBetweenDayAndMonth() {
        List<FileColumn> columns =
                List.of(new FileColumn("day", DataType.DATE, true), new FileColumn("at", DataType.TIMESTAMP, true));
        byte[] file = "2024-03-04,2024-03-04 05:06\n1/02/2024,\"01.02.2024 10:11\"\n".getBytes(StandardCharsets.UTF_8);
        assertThat(load(file, columns))
                .startsWith("22007 f.csv, line 2, column day: ")
                .contains("'1/02/2024'", "DATE_ORDER");
        assertThat(load(file, columns, "DATE_ORDER", "dmy"))
                .isEqualTo("[[2024-03-04, 2024-03-04T05:06], [2024-02-01, 2024-02-01T10:11]]");
        assertThat(load(file, columns, "DATE_ORDER", "MDY")).endsWith("[2024-01-02, 2024-01-02T10:11]]");
    }

    @Test
    void readsMarkedAndNamedEncodings() {
        for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
            byte[] file = "\uFEFFid,full_name\n1,Zoë😀\n".getBytes(Charset.forName(encoding));
            assertThat(load(file, ID_AND_NAME)).as(encoding).isEqualTo("[[1, Zoë😀]]");
        }
        byte[] windows = "1,a\n2,Zoë €\n".getBytes(Charset.forName("windows-1252"));
        assertThat(load(windows, ID_AND_NAME, "ENCODING", "WIN1252")).isEqualTo("[[1, a], [2, Zoë €]]");
        assertThat(load(windows, ID_AND_NAME, "ENCODING", "UTF-8"))
                .startsWith("22021 f.csv, line 2, column full_name")
                .contains("ENCODING");
        assertThat(load(windows, ID_AND_NAME, "ENCODING", "US-ASCII"))
                .startsWith("22021 f.csv, line 2, column full_name");
        assertThat(load("1,a\n".getBytes(StandardCharsets.UTF_16LE), ID_AND_NAME, "ENCODING", "UTF-8"))
                .contains("ENCODING 'UTF-16LE'");
    }

    @Test
    void namesTheLineColumnAndValueOfTheFirstFault() {
        assertThat(load("1,\"a\nb\"\n\nx7,c\n3,far too long for it\n"))
                .startsWith("22P02 f.csv, line 4, column id: ")
                .contains("x7");
        assertThat(load("3,far too long for it\n"))
                .startsWith("22001 f.csv, line 1, column full_name: ")
                .contains("far too long for it");
        assertThat(load("1,a\n,b\n")).startsWith("23502 f.csv, line 2, column id: ");
        assertThat(load("1,a\n2\n")).startsWith("22P04 f.csv, line 2, column full_name: expected 2 fields but found 1");
        assertThat(load("1,a\n2,\"b\n3,c\n")).startsWith("22P04 f.csv, line 2, column full_name: the quote");
    }

    @Test
    void namesTheOptionThatWouldMendAFault() {
        assertThat(load("1;a\n", "DELIMITER", ",")).endsWith("use DELIMITER ';'");
        assertThat(load("\"1\"\t\"a\"\n", "DELIMITER", ",")).endsWith("use DELIMITER '\\t'");
        assertThat(load("number,person\n1,a\n", "HEADER", "false")).endsWith("use HEADER true");
        assertThat(load("1,a\n-,b\n")).endsWith("use NULL '-'");
        assertThat(load("1,\"a \\\"b\\\" c\"\n", "ESCAPE", "\"")).endsWith("use ESCAPE '\\'");
        assertThat(load("1,\"a \\\"b\\\" c\"\n")).isEqualTo("[[1, a \"b\" c]]");
    }

    @Test
    void refusesOtherKindsOfFileAndBadOptions() {
        assertThat(load(HexFormat.of().parseHex("504b030400"), ID_AND_NAME)).startsWith("0A000 f.csv is a zip file");
        assertThat(load("", "DELIMITER", "||")).startsWith("22023 DELIMITER must be one");
        assertThat(load("", "DELIMITER", "\"")).startsWith("22023");
        assertThat(load("", "ENCODING", "no such")).startsWith("22023 unknown ENCODING");
        assertThat(load("", "SPEED", "1")).startsWith("42601 SPEED is no option");
    }

    @Test
    void stopsAtARowThatNeverEnds() {
        byte[] file = ("1,a\n2,\"" + "x".repeat(ChunkSplitter.MAX_RECORD_BYTES)).getBytes(StandardCharsets.UTF_8);
        assertThat(files.outcome(file, ID_AND_NAME, Map.of(), 1 << 16))
                .startsWith("54000 f.csv, line 2: the row is longer");
    }
}
