package dev.asterism.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.type.DataType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Titles, comments, footers and other lines that are no rows. */
class AroundTheTableTest {
    private static final String HEADER = "id,name,qty\n";
    private static final String ROWS = "1,bolt,5\n2,nut,7\n";
    private static final List<FileColumn> PARTS = List.of(
            new FileColumn("id", DataType.BIGINT, true),
            new FileColumn("name", DataType.VARCHAR, true),
            new FileColumn("qty", DataType.BIGINT, true));

    private CsvFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new CsvFiles(folder);
    }

    private String read(String text, List<FileColumn> columns, Map<String, String> options) {
        return files.outcome(text.getBytes(StandardCharsets.UTF_8), columns, options, 1 << 16);
    }

    private String infer(String text) {
        return read(text, List.of(), Map.of());
    }

    private void assertParts(String text, Map<String, String> options) {
        String rows = "[[1, bolt, 5], [2, nut, 7]]";
        assertThat(read(text, PARTS, options)).as(text).isEqualTo(rows);
        assertThat(read(text, List.of(), options)).as(text).isEqualTo("id BIGINT, name VARCHAR, qty BIGINT: " + rows);
    }

    @Test
    void skipsWhatCannotBeARow() {
        for (String text : List.of(
                "# one, two, three\n" + HEADER + "1,bolt,5\n# a note\n# kg, net, dry\n2,nut,7\n# end\n",
                "Account:,12345\nBalance:,7.50\n" + HEADER + ROWS,
                "Stock,,\nItems,2,\nValue,12.5,\n,,\n" + HEADER + ROWS + ",,\nCounted by the night shift,,\n",
                HEADER + "1,bolt,5\n\uFEFF" + HEADER + "2,nut,7\n",
                HEADER + "--,----,---\n1,bolt,5\n\n" + HEADER
                        + "--,----,---\n2,nut,7\n\n(2 rows affected)\n\nCompletion time: 10:15\n",
                " id | name | qty \n----+------+-----\n  1 | bolt |   5\n  2 | nut  |   7\n(2 rows)\n\n",
                HEADER + ROWS + "End of the report\n",
                HEADER + ROWS
                        + "\nSource: stores, 2024\nAll figures may change.\nAsk the office for more.\nDo not pass on.\n")) {
            assertParts(text, Map.of());
        }
        assertThat(infer("n\n1\n2\n(2 rows)\n")).isEqualTo("n BIGINT: [[1], [2]]");
        assertThat(infer("# people\nname,city\nAnn,Cork\nname,city\nBo,Oslo\n"))
                .isEqualTo("name VARCHAR, city VARCHAR: [[Ann, Cork], [Bo, Oslo]]");
    }

    @Test
    void findsTheFooterOfALongFile() {
        for (int rows = 7270; rows < 7290; rows += 3) {
            String text = HEADER + "1,bolt,5\n".repeat(rows) + "\nThese are all the parts.\nThere are no others.\n";
            assertThat(CsvFiles.rows(files.open(text.getBytes(StandardCharsets.UTF_8), PARTS, Map.of(), 1 << 16), null))
                    .hasSize(rows);
        }
    }

    @Test
    void skipsNothingThatLooksLikeData() {
        assertThat(infer(HEADER + ROWS + "\n3,pin\n"))
                .startsWith("22P04 f.csv, line 5")
                .contains("NULL_PADDING");
        assertThat(infer("name,qty\nbolt,5\nnut,7\nLong brass pin")).startsWith("22P04 f.csv, line 4");
        assertThat(infer(HEADER + "1,bolt,5\n\nThese are the others.\n2,nut,7\n"))
                .startsWith("22P04 f.csv, line 4");
        assertThat(infer("id,qty\n1,5\n2,7\n\n" + HEADER + ROWS))
                .startsWith("22P04 f.csv, line 5")
                .contains("SKIP 4");
        assertThat(read("7,cap,1\n\n" + HEADER + ROWS, PARTS, Map.of())).contains("SKIP 2");
        assertThat(infer("colour,n\n#ff0000,1\n#00ff00,2\n")).endsWith("[[#ff0000, 1], [#00ff00, 2]]");
        assertThat(infer("word\nword\n\n")).endsWith("[[word], [null]]");
    }

    @Test
    void asksAboutWhatCouldBeARow() {
        String commented = HEADER + ROWS + "#3,pin,9\n";
        assertThat(infer(commented)).startsWith("22P04 f.csv, line 4").contains("COMMENT '#'");
        assertParts(commented, Map.of("COMMENT", "#"));
        String units = HEADER + ",,kg\n" + ROWS;
        assertThat(infer(units)).startsWith("22P04 f.csv, line 2").contains("SKIP 2");
        assertThat(read(units, List.of(), Map.of("HEADER", "true"))).contains("qty VARCHAR");
        String summed = HEADER + ROWS + ",Total,12\n";
        assertThat(infer(summed)).startsWith("22P04 f.csv, line 4").contains("FOOTER 1", "FOOTER 0");
        assertParts(summed, Map.of("FOOTER", "1"));
        assertThat(read(summed, PARTS, Map.of("FOOTER", "0"))).endsWith("[null, Total, 12]]");
        byte[] unnamed = "Ann,Cork\nBo,Oslo\n".getBytes(StandardCharsets.UTF_8);
        List<FileColumn> people = CsvFiles.textColumns("name", "city");
        assertThat(files.steadyOutcome(unnamed, people)).contains("HEADER false");
        assertThat(files.steadyOutcome(unnamed, people, "FORMAT", "csv")).isEqualTo("[[Ann, Cork], [Bo, Oslo]]");
    }

    @Test
    void knowsItsGuessesBeforeAnyRowIsRead() {
        byte[] file = "n;day\n1.000,5;31/01/99\n# late\nNA;01/02/99\n".getBytes(StandardCharsets.UTF_8);
        assertThat(files.open(file, List.of(), Map.of(), 1 << 16).guesses())
                .contains(
                        "'NA' was read as NULL",
                        "numbers have decimal commas",
                        "points separate thousands",
                        "dates are in the order DMY",
                        "years of two digits were read as 1970 to 2069",
                        "1 line of comment skipped");
    }

    @Test
    void padsShortRowsWhenAsked() {
        String text = HEADER + "1\n2,nut\n3\n4,pin,9\n";
        String rows = "[[1, null, null], [2, nut, null], [3, null, null], [4, pin, 9]]";
        assertThat(read(text, PARTS, Map.of("NULL_PADDING", "true"))).isEqualTo(rows);
        assertThat(read(text, List.of(), Map.of("NULL_PADDING", "true", "NULL", "NA")))
                .endsWith("qty BIGINT: " + rows);
    }

    @Test
    void keepsCodesAsText() {
        assertThat(infer("code,n\n=\"123\",1\n456,2\n")).isEqualTo("code VARCHAR, n BIGINT: [[123, 1], [456, 2]]");
        assertThat(infer("code,n\n\"=\"\"007\"\"\",1\n")).endsWith("[[007, 1]]");
        assertThat(infer("code,n\n\"=\"\"007\"\"\",1\n=A1,2\n")).endsWith("[[=\"007\", 1], [=A1, 2]]");
        assertThat(infer("code,n\n20.11.45,1\n")).startsWith("code VARCHAR");
        assertThat(read("day,n\n20-11-45,1\n", List.of(), Map.of("DATE_ORDER", "DMY")))
                .endsWith("[[2045-11-20, 1]]");
    }

    @Test
    void tellsAFileOfAnotherFormatSo() {
        assertThat(infer("{\"a\": 1, \"b\": \"x\"}\n")).startsWith("0A000 f.csv is JSON");
        assertThat(infer("[\n  {\n    \"a\": 1\n  }\n]")).startsWith("0A000 f.csv is JSON");
        assertThat(infer("<!DOCTYPE html>\n<html lang=\"en\">")).startsWith("0A000 f.csv is XML or HTML");
    }
}
