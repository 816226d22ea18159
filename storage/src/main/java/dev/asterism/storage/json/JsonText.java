package dev.asterism.storage.json;

/** Prints JSON values in UTF-8, as PostgreSQL does. */
public final class JsonText {
    private static final String INDENT = "    ";

    private JsonText() {}

    public static byte[] of(Json value) {
        ByteSink out = new ByteSink(value.to() - value.from() + 16);
        print(value, out);
        return out.toArray();
    }

    /** A line for each element and member. */
    public static byte[] indented(Json value) {
        ByteSink out = new ByteSink(value.to() - value.from());
        printIndented(value, 0, out);
        return out.toArray();
    }

    private static void print(Json value, ByteSink out) {
        if (value.isSpelled()) {
            out.add(value.data(), value.textTo(), value.to());
            return;
        }
        switch (value.kind()) {
            case NULL -> out.addAscii("null");
            case BOOLEAN -> out.addAscii(value.isTrue() ? "true" : "false");
            case NUMBER -> out.add(value.data(), value.textFrom(), value.textTo());
            case STRING -> quote(value.data(), value.textFrom(), value.textTo(), out);
            case ARRAY, OBJECT -> printContainer(value, out);
        }
    }

    private static void printContainer(Json value, ByteSink out) {
        Spacing spacing = value.spacing();
        int entries = value.entries();
        if (spacing == Spacing.TEMPLATE) {
            for (int at = value.entryStart(entries), entry = 0; at < value.to(); at++) {
                switch (value.data()[at]) {
                    case Spacing.ENTRY -> printEntry(value, entry++, out);
                    case Spacing.WRITTEN_KEY -> entry++;
                    default -> out.add(value.data()[at]);
                }
            }
            return;
        }
        out.add(value.isObject() ? '{' : '[');
        for (int entry = 0; entry <= entries; entry++) {
            out.addAscii(spacing.before(entry, entries, value.isObject()));
            if (entry < entries) {
                printEntry(value, entry, out);
            }
        }
        out.add(value.isObject() ? '}' : ']');
    }

    private static void printEntry(Json container, int entry, ByteSink out) {
        if (container.isObject() && entry % 2 == 0) {
            quote(container.data(), container.entryStart(entry), container.entryStart(entry + 1), out);
        } else {
            print(container.entry(entry), out);
        }
    }

    private static void printIndented(Json value, int level, ByteSink out) {
        if (value.isScalar()) {
            print(value, out);
            return;
        }
        out.add(value.isObject() ? '{' : '[');
        for (int index = 0; index < value.size(); index++) {
            out.addAscii((index == 0 ? "\n" : ",\n") + INDENT.repeat(level + 1));
            if (value.isObject()) {
                printEntry(value, 2 * index, out);
                out.addAscii(": ");
            }
            printIndented(value.get(index), level + 1, out);
        }
        out.addAscii("\n" + INDENT.repeat(level) + (value.isObject() ? '}' : ']'));
    }

    static void quote(byte[] utf8, int from, int to, ByteSink out) {
        out.add('"');
        int copied = from;
        for (int at = from; at < to; at++) {
            int next = utf8[at] & 0xFF;
            if (next < ' ' || next == '"' || next == '\\') {
                out.add(utf8, copied, at);
                out.addAscii(escape(next));
                copied = at + 1;
            }
        }
        out.add(utf8, copied, to);
        out.add('"');
    }

    private static String escape(int character) {
        return switch (character) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\b' -> "\\b";
            case '\f' -> "\\f";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u%04x".formatted(character);
        };
    }
}
