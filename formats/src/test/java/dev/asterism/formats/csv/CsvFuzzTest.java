package dev.asterism.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvFuzzTest {
    private static final List<FileColumn> COLUMNS = CsvFiles.textColumns("first", "second");
    private static final List<String> PIECES =
            List.of("a", "b", "é", ",", ",", "\"", "\"", "\\", " ", "\t", "\n", "\r", "\r\n", "12345678");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

    private final Random random = new Random(20);

    private CsvFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new CsvFiles(folder);
    }

    private String noise(int maxPieces) {
        return IntStream.range(0, random.nextInt(maxPieces + 1))
                .mapToObj(i -> PIECES.get(random.nextInt(PIECES.size())))
                .collect(Collectors.joining());
    }

    @Test
    void writtenValuesComeBack() {
        for (int round = 0; round < 2000; round++) {
            boolean backslash = random.nextBoolean();
            List<List<Object>> rows = new ArrayList<>();
            StringBuilder file = new StringBuilder();
            for (int row = random.nextInt(12); row > 0; row--) {
                String first = random.nextInt(6) == 0 ? null : noise(6);
                String second = random.nextInt(6) == 0 ? null : noise(6);
                rows.add(Arrays.asList(first, second));
                file.append(written(first, backslash)).append(',').append(written(second, backslash));
                file.append(LINE_ENDS.get(random.nextInt(LINE_ENDS.size())));
            }
            byte[] bytes = file.toString().getBytes(StandardCharsets.UTF_8);
            Map<String, String> options = Map.of(
                    "ESCAPE", backslash ? "\\" : "\"", "DELIMITER", ",", "KEEP_BLANK_ROWS", "true", "FORMAT", "csv");
            assertThat(files.read(bytes, COLUMNS, options, 1 + random.nextInt(40)))
                    .as("%s", file)
                    .isEqualTo(rows);
        }
    }

    @Test
    void wholeNumbersAreReadAsTheGeneralParserReadsThem() {
        List<DataType> types = List.of(DataType.TINYINT, DataType.SMALLINT, DataType.INTEGER, DataType.BIGINT);
        for (int round = 0; round < 2000; round++) {
            DataType type = types.get(random.nextInt(types.size()));
            String text = random.ints(1 + random.nextInt(11), 0, 60)
                    .mapToObj(pick -> String.valueOf(pick < 54 ? (char) ('0' + pick % 10) : "/:x_*é".charAt(pick - 54)))
                    .collect(Collectors.joining());
            String expected;
            try {
                expected = "[[" + ValueParser.of(type, ZoneOffset.UTC).parse(text) + "]]";
            } catch (AsterismException failure) {
                expected = failure.state().code();
            }
            List<FileColumn> column = List.of(new FileColumn("number", type, true));
            assertThat(files.outcome(text.getBytes(StandardCharsets.UTF_8), column, Map.of("HEADER", "false"), 64))
                    .as(text)
                    .startsWith(expected);
        }
    }

    private String written(String value, boolean backslash) {
        if (value == null) {
            return "";
        }
        if (value.matches("[^,\"\r\n]+") && random.nextBoolean()) {
            return value;
        }
        return '"'
                + (backslash ? value.replace("\\", "\\\\").replace("\"", "\\\"") : value.replace("\"", "\"\""))
                + '"';
    }

    @Test
    void anyBytesGiveRowsOrALocatedErrorWhereverChunksAreCut() {
        for (int round = 0; round < 2000; round++) {
            byte[] file = (noise(3) + "," + noise(14)).getBytes(StandardCharsets.UTF_8);
            if (random.nextInt(8) == 0) {
                file[random.nextInt(file.length)] = (byte) random.nextInt();
            }
            Map<String, String> options = Map.of(
                    "HEADER",
                    String.valueOf(random.nextInt(4) == 0),
                    "FOOTER",
                    "0",
                    "ESCAPE",
                    random.nextBoolean() ? "\\" : "\"",
                    "DELIMITER",
                    List.of(",", ",", " ", "\t").get(random.nextInt(4)));
            String whole = files.outcome(file, COLUMNS, options, 1 << 10);
            assertThat(whole).matches("(?s)\\[.*]|22\\w{3} f\\.csv, line \\d+[^\r\n]*");
            assertThat(files.outcome(file, COLUMNS, options, 1 + random.nextInt(9)))
                    .as("%s %s", HexFormat.of().formatHex(file), options)
                    .isEqualTo(whole);
        }
    }
}
