package dev.asterism.storage.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Writes values in the form that {@link Json} describes. One builder may make many values in turn, on one thread.
 *
 * <pre>
 * Json point = JsonBuilder.jsonb().startObject().key("x").number(1).end().build();
 * </pre>
 */
public final class JsonBuilder {
    private static final int MAX_WHOLE_DIGITS = 131_072;
    private static final int MAX_SCALE = 16_383;

    private final boolean binary;
    private final ByteSink out = new ByteSink(64);
    /** Where each entry of the open containers starts. */
    private int[] starts = new int[16];

    private int entries;
    /** For each open container: its tag, and the number of its first entry. */
    private int[] tags = new int[4];

    private int[] firsts = new int[4];
    private int depth;

    private JsonBuilder(boolean binary) {
        this.binary = binary;
    }

    /** A builder that sorts keys, keeps the last of a repeated one, and writes numbers out. */
    public static JsonBuilder jsonb() {
        return new JsonBuilder(true);
    }

    /** A builder that keeps members and numbers as they are given. */
    public static JsonBuilder json() {
        return new JsonBuilder(false);
    }

    public static JsonBuilder of(boolean binary) {
        return new JsonBuilder(binary);
    }

    public boolean isBinary() {
        return binary;
    }

    public JsonBuilder startArray() {
        return start(Json.CONTAINER);
    }

    public JsonBuilder startObject() {
        return start(Json.CONTAINER | Json.OBJECT | (binary ? Json.SORTED : 0));
    }

    private JsonBuilder start(int tag) {
        if (depth == Json.MAX_DEPTH) {
            throw tooDeep();
        }
        startEntry();
        if (depth == tags.length) {
            tags = Arrays.copyOf(tags, 2 * depth);
            firsts = Arrays.copyOf(firsts, 2 * depth);
        }
        tags[depth] = tag;
        firsts[depth++] = entries;
        return this;
    }

    public JsonBuilder key(String key) {
        byte[] utf8 = key.getBytes(UTF_8);
        return key(utf8, 0, utf8.length);
    }

    public JsonBuilder key(byte[] utf8, int from, int to) {
        startEntry();
        addText(utf8, from, to);
        return this;
    }

    /** Adds an object's member to the open object. */
    public JsonBuilder member(Json object, int member) {
        return keyOf(object, member).value(object.get(member));
    }

    public JsonBuilder keyOf(Json object, int member) {
        return key(object.data(), object.entryStart(2 * member), object.entryStart(2 * member + 1));
    }

    public JsonBuilder nullValue() {
        return tag(Json.NULL_TAG);
    }

    public JsonBuilder bool(boolean value) {
        return tag(value ? Json.TRUE_TAG : Json.FALSE_TAG);
    }

    public JsonBuilder string(String value) {
        byte[] utf8 = value.getBytes(UTF_8);
        return string(utf8, 0, utf8.length);
    }

    public JsonBuilder string(byte[] utf8, int from, int to) {
        tag(Json.STRING_TAG).addText(utf8, from, to);
        return this;
    }

    public JsonBuilder number(long value) {
        tag(Json.NUMBER_TAG).out.addAscii(Long.toString(value));
        return this;
    }

    public JsonBuilder number(BigDecimal value) {
        if (value.scale() > MAX_SCALE
                || (value.signum() != 0 && (long) value.precision() - value.scale() > MAX_WHOLE_DIGITS)) {
            throw numberOutOfRange();
        }
        tag(Json.NUMBER_TAG).out.addAscii(value.signum() == 0 && value.scale() < 0 ? "0" : value.toPlainString());
        return this;
    }

    /** Adds a number that is spelled as JSON allows. */
    public JsonBuilder number(String text) {
        return number(text.getBytes(UTF_8), 0, text.length());
    }

    JsonBuilder number(byte[] ascii, int from, int to) {
        if (!binary || isPlain(ascii, from, to)) {
            tag(Json.NUMBER_TAG).out.add(ascii, from, to);
            return this;
        }
        if (to - from > MAX_WHOLE_DIGITS + MAX_SCALE + 2) {
            throw numberOutOfRange();
        }
        try {
            return number(new BigDecimal(new String(ascii, from, to - from, UTF_8)));
        } catch (NumberFormatException exponentOverflow) {
            throw numberOutOfRange();
        }
    }

    /** Whether a number is short, has no exponent, and cannot be a negative zero. */
    private static boolean isPlain(byte[] ascii, int from, int to) {
        for (int at = from; at < to; at++) {
            if (ascii[at] > '9') {
                return false;
            }
        }
        return to - from <= MAX_SCALE && !(ascii[from] == '-' && ascii[from + 1] == '0');
    }

    /** Adds a value as it is. That of a builder of {@code JSONB} must be {@code JSONB}; see {@link #convert}. */
    public JsonBuilder value(Json value) {
        if (value.isDeeperThan(Json.MAX_DEPTH - depth)) {
            throw tooDeep();
        }
        startEntry();
        out.add(value.data(), value.from(), value.to());
        return this;
    }

    /** Adds a value of either type. */
    public JsonBuilder convert(Json value) {
        if (!binary) {
            return value(value);
        }
        if (value.isNumber()) {
            return number(value.data(), value.textFrom(), value.textTo());
        }
        if (value.isString()) {
            return string(value.data(), value.textFrom(), value.textTo());
        }
        if (value.isScalar()) {
            return value(value.withoutSpelling());
        }
        startLike(value);
        for (int index = 0; index < value.size(); index++) {
            if (value.isObject()) {
                keyOf(value, index);
            }
            convert(value.get(index));
        }
        return end();
    }

    /** Opens an array or an object, whichever the value is. */
    public JsonBuilder startLike(Json container) {
        return container.isObject() ? startObject() : startArray();
    }

    /** Closes the open array or object. {@code JSON} will print it without spaces. */
    public JsonBuilder end() {
        return end(Spacing.NONE);
    }

    /** Closes the open array or object. {@code JSONB} has one spacing, and ignores this one. */
    public JsonBuilder end(Spacing spacing) {
        if ((tags[depth - 1] & Json.SORTED) != 0) {
            sortMembers(firsts[depth - 1]);
        }
        int tag = tags[--depth] | ((binary ? Spacing.AFTER : spacing).code() << Json.SPACING_SHIFT);
        int first = firsts[depth];
        int start = starts[first - 1];
        int count = entries - first;
        int length = out.size() - start;
        int largest = Math.max(count, length);
        int widthLog = largest <= 0xFF ? 0 : largest <= 0xFFFF ? 1 : 2;
        int width = 1 << widthLog;
        out.openGap(start, 1 + (count + 1L) * width);
        out.put(start, tag | widthLog, 1);
        out.put(start + 1, count, width);
        for (int entry = 1; entry <= count; entry++) {
            out.put(start + 1 + entry * width, entry < count ? starts[first + entry] - start : length, width);
        }
        entries = first;
        return this;
    }

    void endWithTemplate(ByteSink template) {
        end(Spacing.TEMPLATE).out.add(template.data(), 0, template.size());
    }

    /** Keeps the text of the value that was just added. */
    void spell(byte[] text, int from, int to) {
        int start = starts[entries - 1];
        if (out.data()[start] == Json.SPELLED_TAG) {
            out.resize(Json.of(out.data(), start, out.size()).textTo());
        } else {
            int length = out.size() - start;
            out.openGap(start, Json.SPELLED_HEADER);
            out.put(start, Json.SPELLED_TAG, 1);
            out.put(start + 1, length, Integer.BYTES);
        }
        out.add(text, from, to);
    }

    /** The finished value. The builder is then empty again. */
    public Json build() {
        Json value = Json.of(out.toArray());
        clear();
        return value;
    }

    /** Forgets a value that was not finished. */
    public void clear() {
        out.resize(0);
        entries = 0;
        depth = 0;
    }

    private void sortMembers(int first) {
        int members = (entries - first) / 2;
        int ascending = 1;
        while (ascending < members && compareKeys(first + 2 * ascending - 2, first + 2 * ascending) < 0) {
            ascending++;
        }
        if (ascending >= members) {
            return;
        }
        Integer[] order = new Integer[members];
        Arrays.setAll(order, member -> first + 2 * member);
        Arrays.sort(order, this::compareKeys);
        int kept = 0;
        for (int i = 0; i < members; i++) {
            if (i == members - 1 || compareKeys(order[i], order[i + 1]) != 0) {
                order[kept++] = order[i];
            }
        }
        int base = starts[first];
        byte[] bytes = Arrays.copyOfRange(out.data(), base, out.size());
        int[] old = Arrays.copyOfRange(starts, first, entries + 1);
        old[entries - first] = out.size();
        out.resize(base);
        entries = first;
        for (int i = 0; i < 2 * kept; i++) {
            int entry = order[i / 2] - first + i % 2;
            startEntry();
            out.add(bytes, old[entry] - base, old[entry + 1] - base);
        }
    }

    private int compareKeys(int left, int right) {
        return Json.compareKeys(
                out.data(), starts[left], starts[left + 1], out.data(), starts[right], starts[right + 1]);
    }

    private JsonBuilder tag(int tag) {
        startEntry();
        out.add(tag);
        return this;
    }

    private void startEntry() {
        if (entries == starts.length) {
            starts = Arrays.copyOf(starts, 2 * entries);
        }
        starts[entries++] = out.size();
    }

    private void addText(byte[] utf8, int from, int to) {
        for (int at = from; binary && at < to; at++) {
            if (utf8[at] == 0) {
                throw new AsterismException(
                        SqlState.UNTRANSLATABLE_CHARACTER, "JSONB cannot hold the character \\u0000");
            }
        }
        out.add(utf8, from, to);
    }

    private static AsterismException tooDeep() {
        return new AsterismException(
                SqlState.STATEMENT_TOO_COMPLEX, "JSON may not be nested more than %d deep".formatted(Json.MAX_DEPTH));
    }

    private static AsterismException numberOutOfRange() {
        return new AsterismException(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "a number of JSONB may have %d digits before its point and %d after it"
                        .formatted(MAX_WHOLE_DIGITS, MAX_SCALE));
    }
}
