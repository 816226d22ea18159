package dev.asterism.server.postgres;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/**
 * PostgreSQL's binary {@code numeric}. Its digits are in base 10,000, and follow four numbers of 16 bits: how many they are, the
 * power of the first, the sign, and how many decimal places are shown.
 */
final class BinaryNumeric {
    private static final int WIDTH = 4;
    private static final int BASE = 10_000;
    private static final int NEGATIVE = 0x4000;
    private static final int MOST_PLACES = 0x3FFF;
    private static final Map<String, Integer> NOT_FINITE =
            Map.of("NaN", 0xC000, "Infinity", 0xD000, "-Infinity", 0xF000);

    private BinaryNumeric() {}

    /** Takes plain digits, or the name of a value that is not finite. */
    static void write(MessageWriter out, String text) {
        if (text.charAt(text.length() - 1) > '9') {
            out.int32(0).int16(Objects.requireNonNull(NOT_FINITE.get(text))).int16(0);
            return;
        }
        int start = text.charAt(0) == '-' ? 1 : 0;
        int dot = text.indexOf('.');
        int point = dot < 0 ? text.length() : dot;
        int places = dot < 0 ? 0 : text.length() - dot - 1;
        int first = (point - start - 1) / WIDTH;
        int last = -((places + WIDTH - 1) / WIDTH);
        while (first >= last && digit(text, start, point, first) == 0) {
            first--;
        }
        while (last < first && digit(text, start, point, last) == 0) {
            last++;
        }
        out.int16(first - last + 1)
                .int16(first < last ? 0 : first)
                .int16(start * NEGATIVE)
                .int16(places);
        for (int power = first; power >= last; power--) {
            out.int16(digit(text, start, point, power));
        }
    }

    private static int digit(String text, int start, int point, int power) {
        int from = point - WIDTH * (power + 1) + (power < 0 ? 1 : 0);
        int digit = 0;
        for (int at = from; at < from + WIDTH; at++) {
            digit = 10 * digit + (at >= start && at < text.length() ? text.charAt(at) - '0' : 0);
        }
        return digit;
    }

    /** Gives the text of the value. Throws {@link IllegalArgumentException} if it is malformed. */
    static String read(ByteBuffer value) {
        int count = value.getChar();
        int first = value.getShort();
        int sign = value.getChar();
        int places = value.getChar();
        for (Map.Entry<String, Integer> special : NOT_FINITE.entrySet()) {
            if (special.getValue() == sign) {
                return special.getKey();
            }
        }
        BinaryInput.require((sign == 0 || sign == NEGATIVE) && places <= MOST_PLACES);
        int[] digits = new int[count];
        Arrays.setAll(digits, place -> value.getChar());
        StringBuilder text = new StringBuilder(sign == 0 ? "0" : "-0");
        int point = text.length() + WIDTH * Math.max(0, first + 1);
        for (int power = Math.max(first, -1); text.length() < point + places; power--) {
            int digit = power <= first && first - power < count ? digits[first - power] : 0;
            BinaryInput.require(digit < BASE);
            text.append(Integer.toString(BASE + digit), 1, WIDTH + 1);
        }
        text.setLength(point + places);
        return (places == 0 ? text : text.insert(point, '.')).toString();
    }
}
