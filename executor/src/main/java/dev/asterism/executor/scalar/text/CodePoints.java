package dev.asterism.executor.scalar.text;

import dev.asterism.storage.text.Utf8;

/** Reads and writes the characters of valid UTF-8. */
final class CodePoints {
    private CodePoints() {}

    /** The bytes of the character that starts with a byte. */
    static int width(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
    }

    static int at(byte[] text, int offset) {
        int width = width(text[offset]);
        int character = width == 1 ? text[offset] : text[offset] & (0x7F >> width);
        for (int i = 1; i < width; i++) {
            character = character << 6 | (text[offset + i] & 0x3F);
        }
        return character;
    }

    /** Where the character before an offset starts. */
    static int previous(byte[] text, int offset) {
        int start = offset - 1;
        while (Utf8.isContinuation(text[start])) {
            start--;
        }
        return start;
    }

    /** Writes a character over one outside ASCII, unless their lengths in bytes differ. */
    static boolean replace(byte[] text, int offset, int character) {
        int width = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x1_0000 ? 3 : 4;
        if (width != width(text[offset])) {
            return false;
        }
        int rest = character;
        for (int i = width - 1; i > 0; i--, rest >>= 6) {
            text[offset + i] = (byte) (0x80 | (rest & 0x3F));
        }
        text[offset] = (byte) (0xFF00 >> width | rest);
        return true;
    }
}
