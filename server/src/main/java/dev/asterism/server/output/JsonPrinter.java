package dev.asterism.server.output;

import dev.asterism.server.terminal.VisibleText;
import dev.asterism.text.ArrayText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JSON array with an object for each row. A repeated label gets a number, so that no value is lost to a reader. */
final class JsonPrinter implements RowPrinter {
    private final List<Heading> headings;
    private final List<String> keys = new ArrayList<>();
    private boolean started;

    JsonPrinter(List<Heading> headings) {
        this.headings = headings;
        Set<String> taken = headings.stream().map(Heading::label).collect(Collectors.toCollection(HashSet::new));
        for (Heading heading : headings) {
            String key = heading.label();
            if (keys.contains(key)) {
                for (int number = 2; !taken.add(key); number++) {
                    key = heading.label() + "_" + number;
                }
            }
            keys.add(key);
        }
    }

    @Override
    public void row(List<@Nullable String> values, StringBuilder out) {
        out.append(started ? ",\n {" : "[{");
        started = true;
        for (int index = 0; index < values.size(); index++) {
            quote(keys.get(index), out.append(index > 0 ? ", " : ""));
            out.append(": ");
            String value = values.get(index);
            Heading heading = headings.get(index);
            if (value != null && heading.array()) {
                array(ArrayText.parse(value), heading.kind(), out);
            } else {
                value(value, heading.kind(), out);
            }
        }
        out.append('}');
    }

    @Override
    public void end(StringBuilder out) {
        out.append(started ? "]\n" : "[]\n");
    }

    private static void array(List<@Nullable String> elements, Heading.Kind kind, StringBuilder out) {
        out.append('[');
        for (int index = 0; index < elements.size(); index++) {
            value(elements.get(index), kind, out.append(index > 0 ? ", " : ""));
        }
        out.append(']');
    }

    /** JSON has no NaN or infinity, so they stay text. */
    private static void value(@Nullable String text, Heading.Kind kind, StringBuilder out) {
        if (text == null || (kind == Heading.Kind.NUMBER && Character.isDigit(text.charAt(text.length() - 1)))) {
            out.append(text);
        } else if (kind == Heading.Kind.TRUTH) {
            out.append(text.startsWith("t"));
        } else if (kind == Heading.Kind.JSON) {
            // Valid JSON has tabs and line breaks only between its tokens, and other controls only within strings.
            text.chars().forEach(unit -> visibly(unit < ' ' ? ' ' : (char) unit, out));
        } else {
            quote(text, out);
        }
    }

    private static void visibly(char character, StringBuilder out) {
        if (VisibleText.isControl(character)) {
            out.append(String.format(Locale.ROOT, "\\u%04x", (int) character));
        } else {
            out.append(character);
        }
    }

    /** It escapes more than JSON demands: every character that a terminal would act on. */
    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            switch (character) {
                case '"', '\\' -> out.append('\\').append(character);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> visibly(character, out);
            }
        }
        out.append('"');
    }
}
