package dev.asterism.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.type.DataType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever the bytes, detection and inference end in rows or in an error that names the file. */
class DetectionFuzzTest {
    private static final List<String> CELLS = List.of(
            "",
            "",
            " ",
            "a",
            "b",
            "n",
            "day",
            "0",
            "7",
            "-12",
            "007",
            "2021",
            "2022",
            "1.5",
            "1,5",
            "1.234",
            "1,234",
            "1.234,5",
            "1 234",
            "(3.5)",
            "3-",
            "1e3",
            "1.5E+300",
            "9e999",
            ".",
            ".5",
            "5.",
            "$",
            "€1",
            "９",
            "99999999999999999999",
            "NaN",
            "NA",
            "NULL",
            "\\N",
            "true",
            "No",
            "2024-02-29",
            "2023-02-29",
            "13/1/24",
            "1/13/2024",
            "1.2.2024",
            "0/0/0",
            "1/2/2024 25:00",
            "2 Feb 2024",
            "10:11",
            "2024-01-01T10:00Z",
            "\"",
            "'",
            "\"x\"",
            "'x'",
            "\\\"",
            "é",
            "\u00A0",
            "\\x00\\x01",
            "sep=");
    private static final List<DataType> TYPES = List.of(
            DataType.VARCHAR,
            DataType.varchar(2),
            DataType.INTEGER,
            DataType.DOUBLE,
            DataType.decimal(6, 2),
            DataType.DATE,
            DataType.TIMESTAMP_TZ,
            DataType.TIME,
            DataType.BOOLEAN,
            DataType.VARBINARY,
            DataType.UUID);

    private final Random random = new Random(31);

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private byte[] table(int width) {
        String delimiter = any(List.of(",", ",", ";", "\t", "|"));
        List<String> usual = Stream.generate(() -> any(CELLS)).limit(width).toList();
        StringBuilder text = new StringBuilder();
        for (int row = random.nextInt(7); row >= 0; row--) {
            text.append(IntStream.range(0, random.nextInt(8) == 0 ? random.nextInt(5) : width)
                    .mapToObj(field -> field < width && random.nextInt(3) > 0 ? usual.get(field) : any(CELLS))
                    .collect(Collectors.joining(delimiter)));
            text.append(any(List.of("\n", "\n", "\r\n", "\r")));
        }
        byte[] file = text.toString().getBytes(StandardCharsets.UTF_8);
        if (random.nextInt(10) == 0) {
            file[random.nextInt(file.length)] = (byte) random.nextInt();
        }
        return file;
    }

    @Test
    void endsInRowsOrAClearError(@TempDir Path folder) {
        CsvFiles files = new CsvFiles(folder);
        for (int round = 0; round < Integer.getInteger("rounds", 1500); round++) {
            int width = 1 + random.nextInt(3);
            byte[] file = table(width);
            String shown = new String(file, StandardCharsets.UTF_8);
            List<FileColumn> columns = Stream.of("a", "n", "day")
                    .limit(width)
                    .map(name -> new FileColumn(name, any(TYPES), true))
                    .toList();
            assertThat(files.outcome(file, columns, Map.of(), 1 + random.nextInt(60)))
                    .as(shown)
                    .matches("(?s)\\[.*]|(22\\w{3}|0A000) f\\.csv.*");
            // An inferred type holds every value, so only the file's shape or a doubt can be at fault.
            assertThat(files.outcome(file, List.of(), Map.of(), 1 + random.nextInt(60)))
                    .as(shown)
                    .matches(
                            "(?s).*: \\[.*]|(22P04|22021) f\\.csv.*|22\\w{3} f\\.csv, column .*(DATE_ORDER|DECIMAL_SEPARATOR).*");
        }
    }
}
