package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.chunk.ChunkSplitter;
import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.chunk.TextKind;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import dev.asterism.formats.row.Pass;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A file of JSON objects. JSON Lines are read in parallel as they are; any other layout is first turned into them. */
final class JsonFile {
    /** Python writes NaN and Infinity as they are. {@link TextFile} sees to the encoding. */
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(ChunkSplitter.MAX_RECORD_BYTES)
                    .build())
            .build();

    /** Takes the objects of one chunk. Lines count from its start. */
    interface Sink<T> {
        /** Reads an object whose start the parser is at, up to its end. */
        void read(ObjectCursor object) throws IOException;

        /** The end of a {@link PlainLine} that starts here, or {@link PlainLine#NO_MATCH}. */
        default int matchPlain(int from) {
            return PlainLine.NO_MATCH;
        }

        /** Reads the line that was matched, in place of {@link #read}. */
        default void readPlain(ObjectCursor object) {}

        /** The object was all that its line held. */
        void accept(int line);

        /** The line has a fault, which may have cut {@link #read} short or come before it. */
        void reject(BadRecord fault, String text);

        T finish();
    }

    private final TextFile text;
    private final boolean hasLines;

    JsonFile(InputFile file, Charset encoding, WorkContext context) {
        this.text = new TextFile(file, encoding);
        try (InputStream bytes = text.open(0, context.unreported())) {
            this.hasLines = hasLines(bytes);
        } catch (IOException failure) {
            throw InputFile.unreadable(file.name(), failure);
        }
    }

    /** The first value tells: an array, or an object that runs over several lines, is not JSON Lines. */
    private boolean hasLines(InputStream bytes) throws IOException {
        bytes.mark(TextKind.LENGTH);
        String start = new String(bytes.readNBytes(TextKind.LENGTH), StandardCharsets.UTF_8).stripLeading();
        bytes.reset();
        if (!start.isEmpty() && "{[".indexOf(start.charAt(0)) < 0 && start.indexOf(0) < 0 && !start.contains("\n{")) {
            throw new AsterismException(
                    SqlState.BAD_FILE_FORMAT,
                    "%s is not JSON, since it begins with %s"
                            .formatted(
                                    name(),
                                    BadRecord.show(start.lines().findFirst().orElseThrow())));
        }
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            JsonToken first = parser.nextToken();
            int line = parser.currentLocation().getLineNr();
            while (first == JsonToken.START_OBJECT
                    && !parser.getParsingContext().inRoot()) {
                parser.nextToken();
                if (parser.currentLocation().getLineNr() > line) {
                    return false;
                }
            }
            return first != JsonToken.START_ARRAY;
        } catch (JsonProcessingException malformed) {
            // The pass reports it, or sets the line aside.
            return true;
        }
    }

    String name() {
        return text.file().name();
    }

    long size() {
        return text.file().size();
    }

    <T> Pass<T> pass(List<String> fieldNames, int chunkBytes, WorkContext context, Supplier<Sink<T>> sinks) {
        ChunkPass.Records records = new ChunkPass.Records(
                new Origin(name(), hasLines ? "line" : "object", fieldNames),
                0,
                () -> hasLines ? text.open(0, context) : new ObjectLines(text, text.open(0, context)),
                JsonFile::endOfLastLine);
        return new ChunkPass<>(
                records,
                ChunkPass.sizeForSparse(chunkBytes, fieldNames.size()),
                context,
                chunk -> new ObjectCursor(chunk, text).feed(sinks.get()));
    }

    /** A carriage return at the very end may be half of a line end. */
    private static int endOfLastLine(byte[] data, int length) {
        int end = length;
        while (end > 0 && data[end - 1] != '\n' && (data[end - 1] != '\r' || end == length)) {
            end--;
        }
        return end;
    }

    /** Says what Jackson found, without its advice for programmers. */
    static BadRecord malformed(JsonProcessingException failure, TextFile file, int line, String where) {
        String message = String.valueOf(failure.getOriginalMessage());
        boolean hasNul = message.contains("code 0)");
        if (hasNul || message.contains("Invalid UTF-8")) {
            return file.undecodable(line, BadRecord.NO_FIELD, hasNul ? where + "\0" : where);
        }
        return new BadRecord(
                failure instanceof StreamConstraintsException ? SqlState.LIMIT_EXCEEDED : SqlState.BAD_FILE_FORMAT,
                line,
                BadRecord.NO_FIELD,
                "the JSON is not valid (%s)%s"
                        .formatted(
                                message.replaceFirst("(?s)( \\(|: | '|\n).*", "")
                                        .toLowerCase(Locale.ROOT),
                                where.isEmpty() ? "" : " in " + BadRecord.show(where)));
    }
}
