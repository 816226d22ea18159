package dev.asterism.storage.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Reads random texts, whole and damaged. */
class JsonFuzzTest {
    private static final List<String> SPACES = List.of("", "", "", " ", " ", "\n\t", "\r\n  ");
    private static final List<String> NUMBERS =
            List.of("0", "-0", "-0.0", "1", "1.0", "1.50", "-1.5", "-1.55", "1e2", "100", "1E-3", "0e9", "-20", "9.99");
    private static final List<String> CHARACTERS = List.of(
            "a", "b", "é", "😀", " ", ",", "]", "\\\"", "\\\\", "\\n", "\\/", "\\u0061", "\\ud83d\\ude00", "\\u001f");

    private final Random random = new Random(18);

    @Test
    void jsonKeepsItsTextAndThatOfEveryPart() {
        for (int round = 0; round < 3000; round++) {
            String text = pick(SPACES) + value(3) + pick(SPACES);
            Json json = JsonReader.parse(text, false);
            assertThat(json).hasToString(text);
            for (int index = 0; index < json.size(); index++) {
                assertThat(text).contains(json.get(index).toString());
            }
        }
    }

    @Test
    void jsonbHasOneFormHoweverItIsMade() {
        for (int round = 0; round < 3000; round++) {
            String text = value(3);
            Json jsonb = JsonReader.parse(text, true);
            Json json = JsonReader.parse(text, false);
            assertThat(JsonBuilder.jsonb().convert(json).build()).as(text).isEqualTo(jsonb);
            assertThat(JsonReader.parse(jsonb.toString(), true)).as(text).isEqualTo(jsonb);
            for (int member = 0; json.isObject() && member < json.size(); member++) {
                Json last = json.member(json.key(member));
                assertThat(last).isNotNull();
                assertThat(jsonb.member(json.key(member)))
                        .isEqualTo(JsonBuilder.jsonb().convert(last).build());
            }
        }
    }

    @Test
    void damagedTextIsRefusedInOneLineOrKept() {
        List<String> refusals = new ArrayList<>();
        for (int round = 0; round < 6000; round++) {
            List<Integer> points = new ArrayList<>(value(2).codePoints().boxed().toList());
            int place = random.nextInt(points.size());
            switch (random.nextInt(3)) {
                case 0 -> points.remove(place);
                case 1 -> points.subList(place, points.size()).clear();
                default -> points.add(place, (int) "\"\\{}[]:,-e.0 \0\ufeffx".charAt(random.nextInt(16)));
            }
            StringBuilder text = new StringBuilder();
            points.forEach(text::appendCodePoint);
            try {
                assertThat(JsonReader.parse(text.toString(), false)).hasToString(text.toString());
            } catch (AsterismException refused) {
                assertThat(refused.state()).isEqualTo(SqlState.INVALID_TEXT_REPRESENTATION);
                refusals.add(refused.getMessage());
            }
        }
        assertThat(refusals).hasSizeGreaterThan(3000).noneMatch(message -> message.contains("\n"));
    }

    @Test
    void numbersAreOrderedByValue() {
        for (String left : NUMBERS) {
            for (String right : NUMBERS) {
                assertThat(Integer.signum(
                                JsonOrder.compare(JsonReader.parse(left, true), JsonReader.parse(right, true))))
                        .as(left + " and " + right)
                        .isEqualTo(new BigDecimal(left).compareTo(new BigDecimal(right)));
            }
        }
    }

    @Test
    void largeObjectsFindEveryKey() {
        JsonBuilder builder = JsonBuilder.jsonb().startObject();
        for (int key = 20_000; key > 0; key--) {
            builder.key("k" + key).number(key);
        }
        Json object = builder.end().build();
        for (int key = 1; key <= 20_000; key++) {
            assertThat(object.member("k" + key)).hasToString(Integer.toString(key));
        }
        assertThat(object.member("k0")).isNull();
    }

    @Test
    void nestingIsLimitedWhenReadingAndWhenBuilding() {
        String deepest = "[".repeat(Json.MAX_DEPTH) + "]".repeat(Json.MAX_DEPTH);
        Json value = JsonReader.parse(deepest, true);
        assertThat(value).hasToString(deepest);
        assertThatThrownBy(() -> JsonReader.parse("[" + deepest + "]", true)).hasMessageContaining("nested");
        assertThatThrownBy(() -> JsonBuilder.jsonb().startArray().value(value)).hasMessageContaining("nested");
    }

    private String value(int depth) {
        int kind = random.nextInt(depth == 0 ? 3 : 7);
        if (kind < 3) {
            return kind == 0 ? pick(List.of("null", "true", "false")) : kind == 1 ? pick(NUMBERS) : string();
        }
        boolean object = kind > 4;
        List<String> spaces = random.nextBoolean() ? SPACES : List.of(pick(SPACES));
        StringJoiner entries =
                new StringJoiner("," + pick(spaces), object ? "{" : "[", pick(spaces) + (object ? "}" : "]"));
        for (int left = random.nextInt(5); left > 0; left--) {
            entries.add((object ? string() + pick(spaces) + ":" + pick(spaces) : "") + value(depth - 1));
        }
        return entries.toString();
    }

    private String string() {
        StringBuilder text = new StringBuilder("\"");
        for (int left = random.nextInt(3); left > 0; left--) {
            text.append(pick(CHARACTERS));
        }
        return text + "\"";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
