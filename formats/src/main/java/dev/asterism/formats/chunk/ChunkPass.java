package dev.asterism.formats.chunk;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Origin;
import dev.asterism.formats.row.Pass;
import dev.asterism.storage.parallel.OrderedResults;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the records of a file of text. The caller's thread cuts the text into chunks, a few chunks at a time are
 * worked on in parallel, and their results come in order, so the first fault in the file is the one that is reported.
 */
public final class ChunkPass<T> implements Pass<T> {
    /** Under half of G1's smallest region, so that a chunk is an ordinary allocation. */
    public static final int CHUNK_BYTES = 448 << 10;

    private static final int CHUNKS_PER_THREAD = 3;
    private static final int MAX_CHUNKS = 32;
    private static final int FEW_COLUMNS = 32;

    /** About what the work on a chunk keeps for each column, whatever the rows. */
    private static final int BYTES_PER_COLUMN = 1 << 10;

    /** Opens text in UTF-8. */
    public interface Source {
        InputStream open() throws IOException;
    }

    /** The records of a file, which follow so many lines. */
    public record Records(Origin origin, long linesAbove, Source source, RecordEnds ends) {
        public static Records of(
                TextFile text, long linesAbove, RecordEnds ends, List<String> fieldNames, WorkContext context) {
            return new Records(
                    Origin.ofLines(text.file().name(), fieldNames),
                    linesAbove,
                    () -> text.open(linesAbove, context),
                    ends);
        }
    }

    /** What came of a chunk, and how many lines it has. */
    public record Done<T>(T result, int lines) {}

    private final Origin origin;
    private final WorkContext context;
    private final Function<Chunk, Done<T>> work;
    private final InputStream text;
    private final ChunkSplitter splitter;
    private final OrderedResults<Done<T>> tasks;
    /** The bytes of each chunk that is being worked on. */
    private final Deque<Integer> chunkSizes = new ArrayDeque<>();

    private final BufferShare memory;
    private long lastChunkMemory;
    private long bytesAhead;
    private long line;
    private long nextLine;

    /** The work runs on any thread, and may throw a {@link BadRecord}. */
    public ChunkPass(Records records, int chunkBytes, WorkContext context, Function<Chunk, Done<T>> work) {
        this.origin = records.origin();
        this.context = context;
        this.work = work;
        this.memory = context.newShare();
        this.tasks = context.newTasks();
        this.nextLine = records.linesAbove() + 1;
        try {
            this.text = records.source().open();
        } catch (IOException failure) {
            throw InputFile.unreadable(origin.file(), failure);
        }
        this.splitter = new ChunkSplitter(text, records.ends(), chunkBytes);
    }

    /** A smaller size for records that may leave out most of many columns, whose NULLs would outgrow the text. */
    public static int sizeForSparse(int chunkBytes, int columns) {
        return Math.max(1, chunkBytes / (1 + columns / FEW_COLUMNS));
    }

    @Override
    public @Nullable T next() {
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
            throw fault.locate(origin, line);
        }
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public Origin origin() {
        return origin;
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
                memory.change(memoryFor(chunk.length()));
                chunkSizes.add(chunk.length());
                bytesAhead += chunk.length();
                tasks.add(() -> work.apply(chunk));
            }
        } catch (BadRecord overlong) {
            // Faults above it come first.
            chunkSizes.add(0);
            memory.change(memoryFor(0));
            tasks.add(() -> {
                throw overlong;
            });
        } catch (IOException failure) {
            throw InputFile.unreadable(origin.file(), failure);
        }
    }

    /** The text and its values. Short fields take more as values than as text, and only a long record fills a large chunk. */
    private long memoryFor(int textBytes) {
        return 3L * textBytes
                + 3L * Math.min(textBytes, CHUNK_BYTES)
                + (long) BYTES_PER_COLUMN * origin.fieldNames().size();
    }

    @Override
    public void close() {
        tasks.clear();
        memory.close();
        try {
            text.close();
        } catch (IOException failure) {
            throw InputFile.unreadable(origin.file(), failure);
        }
    }
}
