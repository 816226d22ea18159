package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.formats.chunk.ChunkSplitter;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import dev.asterism.storage.error.AsterismException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** The objects of a JSON array, or objects that run over several lines, as JSON Lines. */
final class ObjectLines extends InputStream {
    private final TextFile file;
    private final JsonParser parser;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final JsonGenerator generator;
    private ByteBuffer line = ByteBuffer.allocate(0);

    ObjectLines(TextFile file, InputStream text) throws IOException {
        this.file = file;
        this.parser = JsonFile.FACTORY.createParser(text);
        this.generator = JsonFile.FACTORY.createGenerator(written).setRootValueSeparator(null);
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(line.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, line.remaining());
        line.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        try {
            while (!line.hasRemaining() && parser.nextToken() != null) {
                boolean outerArray = parser.currentToken() == JsonToken.END_ARRAY
                        || (parser.currentToken() == JsonToken.START_ARRAY
                                && parser.getParsingContext().getNestingDepth() == 1);
                if (!outerArray) {
                    copyValue();
                }
            }
            return line.hasRemaining();
        } catch (JsonProcessingException failure) {
            throw located(JsonFile.malformed(failure, file, 0, ""));
        }
    }

    private void copyValue() throws IOException {
        written.reset();
        int depth = 0;
        do {
            JsonToken token = depth == 0 ? parser.currentToken() : parser.nextToken();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token.isNumeric()) {
                // As text, so that every digit stays.
                generator.writeNumber(parser.getText());
            } else {
                generator.copyCurrentEvent(parser);
            }
            if (written.size() > ChunkSplitter.MAX_RECORD_BYTES) {
                throw located(ChunkSplitter.overlong(0, ""));
            }
        } while (depth > 0);
        generator.writeRaw('\n');
        generator.flush();
        line = ByteBuffer.wrap(written.toByteArray());
    }

    private AsterismException located(BadRecord fault) {
        return fault.locate(
                Origin.ofLines(file.file().name(), List.of()),
                parser.currentLocation().getLineNr());
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
