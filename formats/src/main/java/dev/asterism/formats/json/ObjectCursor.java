package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.formats.chunk.Chunk;
import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.chunk.Words;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Steps through the lines of a chunk, each of which is one object, and gives the value at hand as UTF-8. */
final class ObjectCursor {
    private final Chunk chunk;
    private final byte[] data;
    private final TextFile file;
    private final boolean validUtf8;

    private @Nullable JsonParser parser;
    /** Where the parser's input begins. It starts anew after a line that it did not read whole. */
    private int base;

    private int line;
    private int lineBytes;
    private byte[] value = new byte[64];

    ObjectCursor(Chunk chunk, TextFile file) {
        this.chunk = chunk;
        this.data = chunk.data();
        this.file = file;
        this.validUtf8 = chunk.isValidUtf8(0, chunk.length());
    }

    <T> ChunkPass.Done<T> feed(JsonFile.Sink<T> sink) {
        try {
            for (int from = 0; from < chunk.length(); line++) {
                int plainEnd = validUtf8 ? sink.matchPlain(from) : PlainLine.NO_MATCH;
                boolean plain = plainEnd != PlainLine.NO_MATCH;
                int end = plain ? plainEnd : Words.indexOf(data, from, chunk.length(), '\n', '\r');
                int to = end;
                while (to > from && (data[to - 1] == ' ' || data[to - 1] == '\t')) {
                    to--;
                }
                if (to > from) {
                    feedLine(sink, from, to, plain);
                }
                from = end + (data[end] == '\r' && data[end + 1] == '\n' ? 2 : 1);
            }
            closeParser();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return new ChunkPass.Done<>(sink.finish(), line);
    }

    private void feedLine(JsonFile.Sink<?> sink, int from, int to, boolean plain) throws IOException {
        lineBytes = to - from;
        BadRecord fault;
        try {
            if (plain) {
                sink.readPlain(this);
                closeParser();
                sink.accept(line);
                return;
            }
            if (parser == null) {
                parser = JsonFile.FACTORY.createParser(data, from, chunk.length() - from);
                base = from;
            }
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                sink.read(this);
                if (position() == to) {
                    sink.accept(line);
                    return;
                }
            }
            fault = new BadRecord(
                    SqlState.BAD_FILE_FORMAT,
                    line,
                    BadRecord.NO_FIELD,
                    "a row must be one whole object, unlike " + BadRecord.show(chunk.text(from, to)));
        } catch (JsonProcessingException malformed) {
            fault = JsonFile.malformed(malformed, file, line, chunk.text(from, to));
        } catch (BadRecord bad) {
            fault = bad;
        }
        closeParser();
        sink.reject(fault, chunk.text(from, to));
    }

    private void closeParser() throws IOException {
        if (parser != null) {
            parser.close();
            parser = null;
        }
    }

    private int position() {
        return base + (int) parser().currentLocation().getByteOffset();
    }

    JsonParser parser() {
        return Objects.requireNonNull(parser);
    }

    byte[] data() {
        return data;
    }

    int line() {
        return line;
    }

    /** How many lines of this one's length the chunk would hold. */
    int linesLikeThis() {
        return 1 + chunk.length() / lineBytes;
    }

    /** The bytes that {@link #readScalar} or {@link #readJson} last gave. */
    byte[] value() {
        return value;
    }

    /** Reads the text of a string, a number or a truth value, and returns its length. */
    int readScalar() throws IOException {
        JsonParser scalar = parser();
        char[] characters = scalar.getTextCharacters();
        int offset = scalar.getTextOffset();
        int length = scalar.getTextLength();
        makeRoom(length);
        for (int at = 0; at < length; at++) {
            char character = characters[offset + at];
            if (character == 0 || character > Byte.MAX_VALUE) {
                return encode(scalar.getText());
            }
            value[at] = (byte) character;
        }
        return length;
    }

    private int encode(String text) {
        if (text.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE)) {
            throw new AsterismException(
                    SqlState.INVALID_ENCODING, "text cannot hold \\u0000, or half of a surrogate pair");
        }
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        makeRoom(utf8.length);
        System.arraycopy(utf8, 0, value, 0, utf8.length);
        return utf8.length;
    }

    /** Reads any value just as the file has it, and returns its length. */
    int readJson() throws IOException {
        int from = base + (int) parser().currentTokenLocation().getByteOffset();
        parser().finishToken();
        parser().skipChildren();
        int length = position() - from;
        makeRoom(length);
        System.arraycopy(data, from, value, 0, length);
        return length;
    }

    private void makeRoom(int length) {
        if (value.length < length + Long.BYTES) {
            value = new byte[Long.BYTES + Math.max(length, Math.min(2 * value.length, chunk.length()))];
        }
    }
}
