package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Reads each {@code NAME.csv} of the folder {@code csv} with no options: into the table of {@code NAME.sql} if there is
 * one, and else as a query. {@code NAME.expected} holds the rows under their header, or one line that the error must hold.
 */
class CsvCasesTest {
    private static final Path FOLDER =
            Path.of(URI.create(CsvCasesTest.class.getResource("/csv").toString()));

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".csv"))
                    .map(name -> name.replace(".csv", ""))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void loadsAsMeantOrNotAtAll(String name, @TempDir Path scratch) throws Exception {
        List<String> expected = Files.readAllLines(FOLDER.resolve(name + ".expected"));
        Path definition = FOLDER.resolve(name + ".sql");
        Path file = FOLDER.resolve(name + ".csv");
        Path result = scratch.resolve("result.csv");
        try (Sql sql = Sql.open("mem:")) {
            String[] load = Files.exists(definition)
                    ? new String[] {Files.readString(definition), "COPY %s FROM '%s'".formatted(name, file)}
                    : new String[] {"CREATE TABLE %s AS SELECT * FROM read_csv('%s')".formatted(name, file)};
            if (expected.size() == 1) {
                assertThatThrownBy(() -> sql.run(load))
                        .isInstanceOf(SQLException.class)
                        .hasMessageContaining(expected.get(0));
            } else {
                sql.run(load);
                sql.run("COPY %s TO '%s'".formatted(name, result));
                assertThat(Files.readAllLines(result)).isEqualTo(expected);
            }
        }
    }
}
