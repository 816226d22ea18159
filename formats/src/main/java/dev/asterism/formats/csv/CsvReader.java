package dev.asterism.formats.csv;

import dev.asterism.formats.file.ReadRequest;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file, in its order. The reader's thread cuts the text into chunks, and a few chunks at a time are
 * parsed in parallel. The first fault in the file is the one that is reported.
 */
public final class CsvReader implements BatchReader {
    /** Under half of G1's smallest region, so that a chunk is an ordinary allocation. */
    private static final int CHUNK_BYTES = 448 << 10;

    private static final int CHUNKS_PER_THREAD = 3;
    private static final int MAX_CHUNKS = 32;

    private final Utf8Text text;
    private final CsvOptions options;
    private final ReadRequest request;
    private final ChunkSplitter splitter;
    private final RecordShape shape;
    private final OrderedTasks<ChunkParser.Parsed> parsing;
    /** The bytes of each chunk that is being parsed. */
    private final Deque<Integer> chunkSizes = new ArrayDeque<>();

    private long bytesAhead;
    private Iterator<Batch> ready = Collections.emptyIterator();
    private long line;

    private CsvReader(InputStream file, CsvOptions options, ReadRequest request, int chunkBytes) throws IOException {
        this.text = Utf8Text.open(file, request.fileName(), options.encoding());
        this.options = options;
        this.request = request;
        this.splitter = new ChunkSplitter(text.bytes(), options, chunkBytes);
        this.parsing = new OrderedTasks<>(request.workers(), request.threads());
        Preamble preamble = new Preamble(splitter, options, text.encoding(), request);
        this.shape = preamble.read();
        this.line = preamble.line();
        Chunk first = preamble.rest();
        if (first != null) {
            submit(first, preamble.mayStartWithHeader());
        }
    }

    /** Reads the header, if any. The reader closes the stream, and so does a failure to open it. */
    public static CsvReader open(InputStream file, CsvOptions options, ReadRequest request) {
        return open(file, options, request, CHUNK_BYTES);
    }

    static CsvReader open(InputStream file, CsvOptions options, ReadRequest request, int chunkBytes) {
        boolean opened = false;
        try {
            CsvReader reader = new CsvReader(file, options, request, chunkBytes);
            opened = true;
            return reader;
        } catch (IOException failure) {
            throw unreadable(request, failure);
        } finally {
            if (!opened) {
                close(file, request);
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        while (!ready.hasNext()) {
            readAhead();
            if (parsing.size() == 0) {
                return null;
            }
            try {
                bytesAhead -= chunkSizes.remove();
                ChunkParser.Parsed parsed = parsing.take();
                ready = parsed.batches().iterator();
                line += parsed.lines();
            } catch (BadRecord fault) {
                List<String> fieldNames = shape.columnOfField().stream()
                        .map(column -> request.columns().get(column).name())
                        .toList();
                throw fault.locate(request.fileName(), line, fieldNames);
            }
        }
        return ready.next();
    }

    private void readAhead() {
        int maxChunks = Math.min(MAX_CHUNKS, CHUNKS_PER_THREAD * request.threads());
        try {
            while (parsing.size() < maxChunks && bytesAhead < (long) maxChunks * CHUNK_BYTES) {
                Chunk chunk = splitter.next();
                if (chunk == null) {
                    return;
                }
                submit(chunk, false);
            }
        } catch (IOException failure) {
            throw unreadable(request, failure);
        }
    }

    private void submit(Chunk chunk, boolean mayStartWithHeader) {
        chunkSizes.add(chunk.data.length);
        bytesAhead += chunk.data.length;
        parsing.add(() -> new ChunkParser(chunk, options, text.encoding(), shape, request, mayStartWithHeader).parse());
    }

    @Override
    public void close() {
        parsing.clear();
        close(text.bytes(), request);
    }

    private static void close(InputStream file, ReadRequest request) {
        try {
            file.close();
        } catch (IOException failure) {
            throw unreadable(request, failure);
        }
    }

    private static AsterismException unreadable(ReadRequest request, IOException failure) {
        return new AsterismException(
                SqlState.IO_ERROR, "cannot read %s: %s".formatted(request.fileName(), failure.getMessage()), failure);
    }
}
