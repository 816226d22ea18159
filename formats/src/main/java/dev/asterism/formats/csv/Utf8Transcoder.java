package dev.asterism.formats.csv;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/**
 * Turns another encoding into UTF-8. What cannot be decoded becomes a byte that UTF-8 never has, so that the parser,
 * which knows the line and the column, is the one to report it.
 */
final class Utf8Transcoder extends InputStream {
    private static final int BUFFER_CHARS = 8192;
    private static final String LONE_SURROGATE = String.valueOf(Character.MIN_LOW_SURROGATE);
    private static final byte NEVER_IN_UTF8 = (byte) 0xFF;

    private final Reader reader;
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_CHARS);
    private final ByteBuffer bytes = ByteBuffer.allocate(3 * BUFFER_CHARS).limit(0);
    private boolean ended;

    Utf8Transcoder(InputStream input, Charset encoding) {
        reader = new InputStreamReader(
                input,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(LONE_SURROGATE));
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(bytes.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!bytes.hasRemaining() && !ended) {
            ended = reader.read(chars) < 0;
            chars.flip();
            bytes.clear();
            while (encoder.encode(chars, bytes, ended).isError()) {
                chars.get();
                bytes.put(NEVER_IN_UTF8);
            }
            chars.compact();
            bytes.flip();
        }
        return bytes.hasRemaining();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
