package dev.asterism.executor.scalar.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compiles and runs random paths. */
class JsonPathFuzzTest {
    private static final Json VALUE =
            JsonReader.parse("{\"a\": [1, 2.5, \"x\", null, {\"a\": -1}, [0]], \"b\": {\"a\": true}}", true);
    private static final List<String> STEPS = List.of(
            ".a",
            ".b",
            ".*",
            ".**",
            ".**{1 to last}",
            "[*]",
            "[0]",
            "[1 to last]",
            "[last - 1, 0]",
            "?(@ > 0)",
            "?(exists(@.a) || @ starts with \"x\")",
            "?(@ like_regex \"^X\" flag \"i\")",
            "?((@ == $b) is unknown)",
            ".size()",
            ".type()",
            ".abs()",
            ".double()",
            ".keyvalue()",
            " / 3",
            " % 0",
            " == 1");
    private static final List<String> NOISE = List.of(
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            ".",
            "\"",
            "\\",
            "\\u",
            "$",
            "@",
            "?",
            "!",
            "&&",
            "-",
            "1e999999999999",
            "last",
            "to",
            "\n",
            "é",
            ",");

    @Test
    void everyPathGivesItemsOrAOneLineError() {
        Random random = new Random(18);
        int answered = 0;
        int refused = 0;
        for (int round = 0; round < 10_000; round++) {
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "$" : "strict $");
            for (int left = random.nextInt(4); left > 0; left--) {
                text.append(STEPS.get(random.nextInt(STEPS.size())));
            }
            if (random.nextInt(3) == 0) {
                text.insert(random.nextInt(text.length() + 1), NOISE.get(random.nextInt(NOISE.size())));
            }
            try {
                JsonPath path = JsonPath.compile(text.toString());
                List<Json> items = new ArrayList<>();
                path.query(VALUE, VALUE, () -> {}, items);
                assertThat(path.exists(VALUE, VALUE, () -> {})).as("%s", text).isEqualTo(!items.isEmpty());
                answered++;
            } catch (AsterismException | PathFailure failure) {
                assertThat(failure.getMessage()).as("%s", text).doesNotContain("\n");
                refused++;
            }
        }
        assertThat(Math.min(answered, refused)).isGreaterThan(2000);
    }

    @Test
    void deepPathsAreRefused() {
        for (String text : List.of(
                "(".repeat(100_000), "$" + ".a".repeat(100_000), "-".repeat(100_000), "1" + "+1".repeat(100_000))) {
            assertThatThrownBy(() -> JsonPath.compile(text)).hasMessageContaining("within one another");
        }
    }
}
