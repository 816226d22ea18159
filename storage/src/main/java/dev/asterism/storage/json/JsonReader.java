package dev.asterism.storage.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON text into the binary form. Jackson checks the text and decodes escapes. A cursor follows its tokens through
 * the bytes, so that digits and plain strings are copied as they are, and {@code JSON} can keep its white space.
 */
public final class JsonReader {
    /** The builder has the limits. Keys are not pooled, since they are data. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonParser parser;
    private final JsonBuilder out;
    private final byte[] text;
    private final int limit;
    private int at;
    /** For {@code JSON}, where each entry of the open containers starts and ends in the text. */
    private int[] spans = new int[0];

    private int spanCount;

    private JsonReader(JsonParser parser, JsonBuilder out, byte[] text, int from, int to) {
        this.parser = parser;
        this.out = out;
        this.text = text;
        this.at = from;
        this.limit = to;
    }

    /** Reads one value of {@code JSONB}, if {@code binary}, or else of {@code JSON}. Malformed text is {@code 22P02}. */
    public static Json parse(String text, boolean binary) {
        byte[] utf8 = text.getBytes(UTF_8);
        return parse(utf8, 0, utf8.length, binary);
    }

    /** The bytes must be valid UTF-8. */
    public static Json parse(byte[] utf8, int from, int to, boolean binary) {
        JsonBuilder out = JsonBuilder.of(binary);
        try (JsonParser parser = FACTORY.createParser(new String(utf8, from, to - from, UTF_8))) {
            new JsonReader(parser, out, utf8, from, to).document();
        } catch (JsonProcessingException malformed) {
            throw malformed(utf8, from, to, malformed.getLocation());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.build();
    }

    private void document() throws IOException {
        int from = at;
        JsonToken token = parser.nextToken();
        if (token == null) {
            throw malformed(text, from, limit, null);
        }
        int start = skipToToken();
        value(token);
        if (parser.nextToken() != null) {
            throw malformed(text, from, limit, parser.currentTokenLocation());
        }
        if (!out.isBinary() && (start > from || at < limit)) {
            out.spell(text, from, limit);
        }
    }

    /** Reads the value that starts at the cursor, and leaves the cursor after it. */
    private void value(JsonToken token) throws IOException {
        int start = at;
        switch (token) {
            case START_OBJECT, START_ARRAY -> container(token == JsonToken.START_OBJECT);
            case VALUE_STRING -> {
                if (!string(false)) {
                    out.spell(text, start, at);
                }
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                at += parser.getTextLength();
                out.number(text, start, at);
            }
            default -> {
                at += token.asString().length();
                out.value(token == JsonToken.VALUE_NULL ? Json.NULL : Json.bool(token == JsonToken.VALUE_TRUE));
            }
        }
    }

    private void container(boolean object) throws IOException {
        int opening = at++;
        int firstSpan = spanCount;
        boolean usualKeys = true;
        if (object) {
            out.startObject();
        } else {
            out.startArray();
        }
        for (JsonToken token = parser.nextToken(); !token.isStructEnd(); token = parser.nextToken()) {
            int start = skipToToken();
            if (token == JsonToken.FIELD_NAME) {
                usualKeys &= string(true);
            } else {
                value(token);
            }
            noteSpan(start);
        }
        at = skipToToken() + 1;
        if (out.isBinary()) {
            out.end();
            return;
        }
        Spacing spacing = usualKeys ? usualSpacing(opening, firstSpan, object) : null;
        if (spacing != null) {
            out.end(spacing);
        } else {
            out.endWithTemplate(template(opening, firstSpan, object && !usualKeys));
        }
        spanCount = firstSpan;
    }

    /** Adds a key or a string. Returns false if its text must be kept, because printing it would give another. */
    private boolean string(boolean key) throws IOException {
        int start = at++;
        boolean escaped = false;
        for (; at < limit && text[at] != '"'; at++) {
            if (text[at] == '\\') {
                escaped = true;
                at++;
            }
        }
        if (at++ >= limit) {
            parser.finishToken();
        }
        byte[] bytes = escaped ? decoded() : text;
        int from = escaped ? 0 : start + 1;
        int to = escaped ? bytes.length : at - 1;
        if (key) {
            out.key(bytes, from, to);
        } else {
            out.string(bytes, from, to);
        }
        if (!escaped || out.isBinary()) {
            return true;
        }
        ByteSink printed = new ByteSink(at - start);
        JsonText.quote(bytes, from, to, printed);
        return Arrays.equals(printed.data(), 0, printed.size(), text, start, at);
    }

    private byte[] decoded() throws IOException {
        String value = parser.getText();
        if (value.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION, "invalid JSON: an escape is half of a surrogate pair");
        }
        return value.getBytes(UTF_8);
    }

    private int skipToToken() {
        while (text[at] == ',' || text[at] == ':' || text[at] <= ' ') {
            at++;
        }
        return at;
    }

    private void noteSpan(int start) {
        if (out.isBinary()) {
            return;
        }
        if (spanCount == spans.length) {
            spans = Arrays.copyOf(spans, Math.max(32, 2 * spanCount));
        }
        spans[spanCount++] = start;
        spans[spanCount++] = at;
    }

    private @Nullable Spacing usualSpacing(int opening, int firstSpan, boolean object) {
        for (int code = 0; code < Spacing.TEMPLATE.code(); code++) {
            if (hasSpacing(Spacing.of(code), opening, firstSpan, object)) {
                return Spacing.of(code);
            }
        }
        return null;
    }

    private boolean hasSpacing(Spacing spacing, int opening, int firstSpan, boolean object) {
        int entries = (spanCount - firstSpan) / 2;
        for (int entry = 0; entry <= entries; entry++) {
            int from = entry == 0 ? opening + 1 : spans[firstSpan + 2 * entry - 1];
            int to = entry == entries ? at - 1 : spans[firstSpan + 2 * entry];
            String gap = spacing.before(entry, entries, object);
            if (to - from != gap.length()) {
                return false;
            }
            for (int i = 0; i < gap.length(); i++) {
                if (text[from + i] != gap.charAt(i)) {
                    return false;
                }
            }
        }
        return true;
    }

    private ByteSink template(int opening, int firstSpan, boolean withKeys) {
        ByteSink template = new ByteSink(32);
        int copied = opening;
        for (int span = firstSpan; span < spanCount; span += 2) {
            boolean written = withKeys && (span - firstSpan) % 4 == 0;
            template.add(text, copied, spans[written ? span + 1 : span]);
            template.add(written ? Spacing.WRITTEN_KEY : Spacing.ENTRY);
            copied = spans[span + 1];
        }
        template.add(text, copied, at);
        return template;
    }

    /** Jackson's own messages speak of its options, so this one shows the text around the fault. */
    private static AsterismException malformed(byte[] utf8, int from, int to, @Nullable JsonLocation where) {
        String text = new String(utf8, from, to - from, UTF_8);
        int place = where == null ? text.length() : (int) Math.max(0, Math.min(where.getCharOffset(), text.length()));
        String near = text.substring(Math.max(0, place - 30), Math.min(text.length(), place + 10))
                .replaceAll("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]", " ");
        return new AsterismException(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "invalid JSON near character %d: \"%s\"".formatted(place + 1, near));
    }
}
