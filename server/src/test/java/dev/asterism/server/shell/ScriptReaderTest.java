package dev.asterism.server.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.asterism.jdbc.text.SqlScript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScriptReaderTest {
    private static final List<String> PIECES = List.of(
            "'",
            "''",
            "\"",
            "E'",
            "$$",
            "$a$",
            "$1",
            "--",
            "/*",
            "*/",
            ";",
            ";",
            "\n",
            "\n",
            "\r\n",
            " ",
            "(",
            ")",
            "x",
            "é",
            " BEGIN ATOMIC ",
            " CASE ",
            " END ");
    private static final List<String> OF_COPY =
            List.of("\\", "\\.\n", "\\copy ", "COPY t ", " FROM ", " TO ", "stdin", "pstdin", "a.b");

    private static String script(Random random, List<String> pieces) {
        return random.ints(random.nextInt(25), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    }

    @Test
    void cutsLineByLineAsTheDriverCutsAWholeText() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            String script = script(random, PIECES);
            ScriptReader reader = new ScriptReader(ScriptText.of(script));
            List<String> parts = new ArrayList<>();
            for (ScriptReader.Step step = reader.next(); step != null; step = reader.next()) {
                parts.add(step.line() + ":" + step.text());
            }
            assertThat(parts)
                    .as(script)
                    .isEqualTo(SqlScript.split(script).stream()
                            .map(part -> part.line() + ":" + part.sql())
                            .toList());
        }
    }

    @Test
    void noInputBreaksTheReadersOfCommands() {
        Random random = new Random(2);
        List<String> pieces =
                Stream.of(PIECES, OF_COPY, OF_COPY).flatMap(List::stream).toList();
        for (int round = 0; round < 20_000; round++) {
            String script = (round % 2 == 0 ? "\\copy t FROM " : "") + script(random, pieces);
            assertThatCode(() -> ScriptReader.isComplete(script)).as(script).doesNotThrowAnyException();
            assertThat(SqlScript.split(NamePattern.of(script).on("a", "b") + "; x"))
                    .as(script)
                    .hasSize(2);
        }
    }
}
