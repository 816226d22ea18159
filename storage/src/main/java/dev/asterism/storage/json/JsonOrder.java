package dev.asterism.storage.json;

import java.util.Arrays;

/**
 * The order of {@code JSONB}, which is PostgreSQL's: by {@link Json.Kind}, then containers by size and entry by entry.
 * Numbers compare by value, so {@code 1.0} equals {@code 1.00}.
 */
public final class JsonOrder {
    private static final int NEGATIVE = 0;
    private static final int ZERO = 1;
    private static final int POSITIVE = 2;

    private JsonOrder() {}

    /** Bytes whose unsigned order is that of the values. Stored bounds and sketches depend on them. */
    public static byte[] key(Json value) {
        if (value.isArray() && value.size() == 0) {
            return new byte[0]; // PostgreSQL puts the empty array first of all, unless it lies within another value.
        }
        ByteSink out = new ByteSink(value.to() - value.from() + 16);
        write(value, out);
        return out.toArray();
    }

    public static int compare(Json left, Json right) {
        return left.equals(right) ? 0 : Arrays.compareUnsigned(key(left), key(right));
    }

    private static void write(Json value, ByteSink out) {
        out.add(
                switch (value.kind()) {
                    case NULL -> 0;
                    case STRING -> 1;
                    case NUMBER -> 2;
                    case BOOLEAN -> 3;
                    case ARRAY -> 4;
                    case OBJECT -> 5;
                });
        switch (value.kind()) {
            case NULL -> {}
            case BOOLEAN -> out.add(value.isTrue() ? 1 : 0);
            case STRING -> writeText(value.data(), value.textFrom(), value.textTo(), out);
            case NUMBER -> writeNumber(value.data(), value.textFrom(), value.textTo(), out);
            case ARRAY, OBJECT -> {
                out.addInt(value.size());
                for (int index = 0; index < value.size(); index++) {
                    if (value.isObject()) {
                        writeText(value.data(), value.entryStart(2 * index), value.entryStart(2 * index + 1), out);
                    }
                    write(value.get(index), out);
                }
            }
        }
    }

    private static void writeText(byte[] utf8, int from, int to, ByteSink out) {
        out.add(utf8, from, to);
        out.add(0);
    }

    /** The sign, the length of the whole part, and the digits without the fraction's last zeros; inverted if negative. */
    private static void writeNumber(byte[] ascii, int from, int to, ByteSink out) {
        boolean negative = ascii[from] == '-';
        int first = negative ? from + 1 : from;
        int point = first;
        while (point < to && ascii[point] != '.') {
            point++;
        }
        int end = to;
        while (end > point && (ascii[end - 1] == '0' || ascii[end - 1] == '.')) {
            end--;
        }
        if (end == first + 1 && ascii[first] == '0') {
            out.add(ZERO);
            return;
        }
        out.add(negative ? NEGATIVE : POSITIVE);
        int start = out.size();
        out.addInt(point - first);
        writeText(ascii, first, end, out);
        for (int at = start; negative && at < out.size(); at++) {
            out.data()[at] ^= (byte) 0xFF;
        }
    }
}
