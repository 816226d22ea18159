package dev.asterism.storage.text;

import java.io.ByteArrayOutputStream;

/** Reads binary strings: {@code \x} and pairs of hexadecimal digits, or plain bytes with octal escapes. */
final class BinaryText {
    private BinaryText() {}

    static byte[] parse(TextCursor text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int start = text.position();
        if (text.take('\\') && text.take('x')) {
            for (text.skipSpaces(); !text.atEnd(); text.skipSpaces()) {
                bytes.write(text.hexDigit() << 4 | text.hexDigit());
            }
            return bytes.toByteArray();
        }
        text.moveTo(start);
        while (!text.atEnd()) {
            int next = text.next();
            bytes.write(next != '\\' || text.take('\\') ? next : octal(text));
        }
        return bytes.toByteArray();
    }

    private static int octal(TextCursor text) {
        int value = 0;
        for (int i = 0; i < 3; i++) {
            int digit = text.next() - '0';
            value = value * 8 + digit;
            if (digit < 0 || digit > 7 || value > 0xFF) {
                throw text.malformed();
            }
        }
        return value;
    }
}
