package dev.asterism.formats.csv;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.parallel.OrderedResults;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the rows of a file. The caller's thread cuts the text into chunks, a few chunks at a time are worked on
 * in parallel, and their results come in order, so the first fault in the file is the one that is reported.
 */
final class ChunkPass<T> implements AutoCloseable {
    /** Under half of G1's smallest region, so that a chunk is an ordinary allocation. */
    static final int CHUNK_BYTES = 448 << 10;

    private static final int CHUNKS_PER_THREAD = 3;
    private static final int MAX_CHUNKS = 32;

    /** About what the work on a chunk keeps for each column, whatever the rows. */
    private static final int BYTES_PER_COLUMN = 1 << 10;

    /** Reads every record of a chunk, on any thread. */
    interface Work<T> {
        T on(RecordScanner records, boolean first);
    }

    private record Done<T>(T result, int lines) {}

    private final RecordShape shape;
    private final FileLayout layout;
    private final WorkContext context;
    private final Work<T> work;
    private final InputStream text;
    private final ChunkSplitter splitter;
    private final OrderedResults<Done<T>> tasks;
    /** The bytes of each chunk that is being worked on. */
    private final Deque<Integer> chunkSizes = new ArrayDeque<>();

    private final BufferShare memory;
    private long lastChunkMemory;
    private long bytesAhead;
    private boolean started;
    private long line;
    private long nextLine;

    ChunkPass(RecordShape shape, int chunkBytes, WorkContext context, Work<T> work) {
        this.shape = shape;
        this.layout = shape.layout();
        this.context = context;
        this.work = work;
        this.memory = context.newShare();
        this.tasks = context.newTasks();
        this.nextLine = layout.linesAbove() + 1;
        try {
            this.text = layout.text().open(layout.linesAbove(), context);
        } catch (IOException failure) {
            throw InputFile.unreadable(layout.fileName(), failure);
        }
        this.splitter = new ChunkSplitter(text, layout.dialect(), chunkBytes);
    }

    /** The result of the next chunk; null at the end. */
    @Nullable
    T next() {
        context.cancelCheck().run();
        memory.change(-lastChunkMemory);
        lastChunkMemory = 0;
        readAhead();
        if (tasks.size() == 0) {
            return null;
        }
        line = nextLine;
        int size = chunkSizes.remove();
        bytesAhead -= size;
        lastChunkMemory = memoryFor(size);
        try {
            Done<T> done = tasks.take();
            nextLine += done.lines();
            return done.result();
        } catch (BadRecord fault) {
            throw fault.locate(layout.fileName(), line, shape.fieldNames());
        }
    }

    /** The line at which the chunk of the last result begins. */
    long line() {
        return line;
    }

    private void readAhead() {
        int maxChunks = Math.min(MAX_CHUNKS, CHUNKS_PER_THREAD * context.threads());
        try {
            while (tasks.size() < maxChunks
                    && bytesAhead < (long) maxChunks * CHUNK_BYTES
                    && (tasks.size() == 0 || context.buffers().hasRoom(memoryFor(CHUNK_BYTES)))) {
                Chunk chunk = splitter.next();
                if (chunk == null) {
                    return;
                }
                boolean first = !started;
                started = true;
                memory.change(memoryFor(chunk.to));
                chunkSizes.add(chunk.to);
                bytesAhead += chunk.to;
                tasks.add(() -> run(chunk, first));
            }
        } catch (IOException failure) {
            throw InputFile.unreadable(layout.fileName(), failure);
        }
    }

    /** The text and its values. Short fields take more as values than as text, and only a long record fills a large chunk. */
    private long memoryFor(int textBytes) {
        return 3L * textBytes + 3L * Math.min(textBytes, CHUNK_BYTES) + (long) BYTES_PER_COLUMN * shape.width();
    }

    private Done<T> run(Chunk chunk, boolean first) {
        TextFile file = layout.text();
        RecordScanner records = new RecordScanner(file.decoded(chunk, context), layout.dialect(), file.encoding());
        T result = work.on(records, first);
        return new Done<>(result, records.linesRead());
    }

    @Override
    public void close() {
        tasks.clear();
        memory.close();
        try {
            text.close();
        } catch (IOException failure) {
            throw InputFile.unreadable(layout.fileName(), failure);
        }
    }
}
