package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.AsterismConnection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxFilesTest {
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String HEADER = row(3, "<c r='B3' t='s'><v>0</v></c>", text("Sold On"), text("amount"));
    private static final String SALES = row(1, text("Sales of the year"))
            + HEADER
            + row(4, "<c r='B4' t='s'><v>1</v></c><c s='1'><v>45322</v></c><c><v>1.1000000000000001</v></c>")
            + row(5, "<c r='B5' t='str'><f>A1</f><v>nut</v></c><c t='e'><v>#N/A</v></c><c><f>1+1.25</f><v>2.25</v></c>")
            + row(7, "<c r='B7' t='inlineStr'><is><t>All figures may change.</t></is></c>");

    @TempDir
    Path folder;

    private Sql sql;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open("mem:");
        sql.run("CREATE TABLE t (amount DECIMAL(9, 2), sold_on DATE, part VARCHAR)");
    }

    @AfterEach
    void close() throws Exception {
        sql.close();
    }

    private static String row(int number, String... cells) {
        return "<row r='%d'>%s</row>".formatted(number, String.join("", cells));
    }

    private static String text(String value) {
        return "<c t='inlineStr'><is><t>%s</t></is></c>".formatted(value);
    }

    private static String sheet(String rows) {
        return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
    }

    /** A workbook whose second sheet has the sales. Styles 1 to 5 are a date, a timestamp, a time, a duration and a code. */
    private Path workbook(String firstSheet) throws IOException {
        return zip(Map.of(
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/strings.xml' ContentType='%1$ssharedStrings+xml'/><Override PartName='/xl/styles.xml' ContentType='%1$sstyles+xml'/></Types>"
                        .formatted(TYPE),
                "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets><sheet name='First' r:id='a'/><sheet name='Sales' r:id='b'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id='a' Target='a.xml'/><Relationship Id='b' Target='b.xml'/></Relationships>",
                "xl/strings.xml",
                "<sst><si><t>part</t></si><si><r><t>bo</t></r><r><t>lt_x0021_</t></r></si></sst>",
                "xl/styles.xml",
                "<styleSheet><numFmt numFmtId='164' formatCode='00000'/><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='22'/><xf numFmtId='21'/><xf numFmtId='46'/><xf numFmtId='164'/></cellXfs></styleSheet>",
                "xl/a.xml",
                firstSheet,
                "xl/b.xml",
                sheet(SALES)));
    }

    private Path zip(Map<String, String> parts) throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }

    private static String query(Path file) {
        return "SELECT * FROM read_xlsx('%s')".formatted(file);
    }

    @Test
    void findsTheTableBehindASheetOfNotes() throws Exception {
        assertThat(sql.fails("22P04", query(workbook(sheet(SALES))))).contains("SHEET");
        Path file = workbook(sheet(row(1, text("Read me first"))));
        assertThat(sql.rows("SELECT part, \"Sold On\" + 1, amount = 1.1 FROM read_xlsx('%s')".formatted(file)))
                .containsExactly("bolt!|2024-02-01|true", "nut|null|false");
        sql.run("COPY t FROM '%s'".formatted(file));
        assertThat(sql.rows("SELECT * FROM t")).containsExactly("1.10|2024-01-31|bolt!", "2.25|null|nut");
        try (InputStream upload = Files.newInputStream(file)) {
            assertThat(sql.connection()
                            .unwrap(AsterismConnection.class)
                            .load("made", upload, "upload", Map.of(), bytes -> {})
                            .rows())
                    .isEqualTo(2);
        }
    }

    @Test
    void readsCellsByTheirFormats() throws Exception {
        Path file = workbook(
                sheet(
                        row(1, text("a"), text("b"), text("c"), text("d"), text("e"))
                                + row(
                                        2,
                                        "<c s='2'><v>45322.5</v></c><c s='3'><v>0.75</v></c><c s='4'><v>1.5</v></c><c s='5'><v>123</v></c><c t='b'><v>1</v></c>")));
        assertThat(sql.rows(
                        "SELECT CAST(a + INTERVAL '1' HOUR AS VARCHAR), CAST(b AS VARCHAR), c, d, NOT e FROM read_xlsx('%s')"
                                .formatted(file)))
                .containsExactly("2024-01-31 13:00:00|18:00:00|36:00:00|00123|false");
        assertThat(sql.rows("SELECT part FROM read_xlsx('%s', sheet = 'sales')".formatted(file)))
                .containsExactly("bolt!", "nut");
        assertThat(sql.fails("22023", "COPY t FROM '%s' (SHEET 'May')".formatted(file)))
                .contains("\"First\", \"Sales\"");
    }

    @Test
    void refusesCellsThatHaveNoValue() throws Exception {
        String start = HEADER.replace("Sold On", "sold_on") + "<row r='4'><c r='C4' s='1'><v>45322</v></c>";
        Path failed = workbook(sheet(start + "<c t='e'><f>1/0</f><v>#DIV/0!</v></c></row>"));
        assertThat(sql.fails("22P02", query(failed))).contains("row 4, column amount", "NULL '#DIV/0!'");
        assertThat(sql.connection()
                        .createStatement()
                        .executeUpdate("COPY t FROM '%s' (NULL '#DIV/0!')".formatted(failed)))
                .isEqualTo(1);
        assertThat(sql.fails("22P02", query(workbook(sheet(start + "<c><f>1+1</f><v/></c></row>")))))
                .contains("never computed");
    }

    @Test
    void refusesBombsAndOtherFiles() throws Exception {
        sql.fails("54000", query(workbook(sheet(row(1, text("x".repeat(9 << 20)))))));
        sql.fails(
                "54000", query(workbook(sheet(row(1, text("x".repeat(7 << 20))).repeat(12)))));
        sql.fails("54000", query(workbook(sheet(row(1, "<c r='ZZZZZZ1'><v>1</v></c>")))));
        sql.fails("54000", query(workbook("<a>".repeat(1000))));
        Path secret = Files.writeString(folder.resolve("secret.txt"), "secret");
        for (String entity : List.of("'lol'", "SYSTEM '" + secret.toUri() + "'")) {
            sql.fails(
                    "XX001",
                    query(workbook(
                            "<!DOCTYPE worksheet [<!ENTITY e %s>]>".formatted(entity) + sheet(row(1, text("&e;"))))));
        }
        assertThat(sql.fails("0A000", "COPY t FROM '%s'".formatted(zip(Map.of("a.csv", "1,2")))))
                .contains("zip file");
        assertThat(sql.fails("22P04", query(secret))).contains("not an Excel workbook");
        assertThat(sql.fails("0A000", "SELECT * FROM read_csv('%s')".formatted(workbook(""))))
                .contains("read_xlsx");
    }

    @Test
    void aWrittenWorkbookLoadsBackWithTextAsText() throws Exception {
        String file = "'%s'".formatted(folder.resolve("out.xlsx"));
        sql.run(
                "CREATE TABLE v (id BIGINT, s VARCHAR, n NUMERIC, x DOUBLE, b BOOLEAN, d DATE, ts TIMESTAMP, tm TIME, tz TIMESTAMPTZ)",
                """
                INSERT INTO v VALUES
                    (1, '=1+1', 1.25, 0.1, true, '2024-02-29', '2024-01-31 23:59:59.999', '00:00:01', '2024-01-01 10:00+02'),
                    (9007199254740993, ' <a> & _x0041_ ', 0.12345678901234567891, 'NaN', false, '1899-12-31', '2024-01-31 01:02:03.000004', '12:00:00.000001', NULL),
                    (3, '007', -2, 1e-7, NULL, 'infinity', '9999-12-31 00:00', '00:00', 'infinity'),
                    (4, 'a' || chr(1) || chr(13) || chr(10) || '😀', NULL, NULL, NULL, NULL, NULL, NULL, NULL)""",
                "INSERT INTO v (id, s) SELECT n, 'row' FROM generate_series(5, 1500) AS g (n)",
                "CREATE TABLE back (LIKE v)",
                "COPY v TO %s (SHEET 'R&D')".formatted(file),
                "COPY back FROM %s (SHEET 'R&D')".formatted(file));
        assertThat(sql.rows("TABLE back")).isEqualTo(sql.rows("TABLE v"));
        sql.fails("54000", "COPY (SELECT repeat('x', 40000)) TO " + file);
        sql.fails("22023", "COPY v TO %s (SHEET 'a/b')".formatted(file));
        sql.fails("0A000", "COPY v TO '%s/old.xls'".formatted(folder));
    }
}
