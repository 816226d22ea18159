package dev.asterism.storage.extent;

import dev.asterism.storage.cache.Slot;
import dev.asterism.storage.codec.TypeCodec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.vector.KeyForm;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An immutable file of rows, by column. Nothing is read until it is needed, and nothing is trusted before its checksum:
 * the manifest or log holds the footer's, the footer each column directory's, and a directory each block's.
 */
public final class Extent implements RowSet {
    /** The footer's length and checksum, which let a reader without the manifest find it. */
    static final int TRAILER_BYTES = 8;

    private static final int FOOTER_BYTES_PER_COLUMN = 112;

    private final ExtentSpace space;
    private final FileKind kind;
    private final Stored.ExtentFile stored;
    private final Map<Integer, ExtentColumn> columns = new ConcurrentHashMap<>();
    private @Nullable OpenFile file;
    /** Where each column's directory is. */
    private final Slot<Map<Integer, Stored.Chunk>> footer = new Slot<>();

    /** Refers to a file that is already durable. */
    public Extent(ExtentSpace space, FileKind kind, Stored.ExtentFile stored) {
        this(space, kind, stored, null);
    }

    Extent(ExtentSpace space, FileKind kind, Stored.ExtentFile stored, @Nullable OpenFile file) {
        this.space = space;
        this.kind = kind;
        this.stored = stored;
        this.file = file;
    }

    @Override
    public long id() {
        return stored.getId();
    }

    @Override
    public int rowCount() {
        return stored.getRows();
    }

    @Override
    public int blockRows() {
        return stored.getBlockRows();
    }

    /** How the manifest and the log name this file. */
    public Stored.ExtentFile stored() {
        return stored;
    }

    public String fileName() {
        return kind.fileName(id());
    }

    public long fileBytes() {
        return stored.getFooter().getOffset() + stored.getFooter().getLength() + TRAILER_BYTES;
    }

    @Override
    public @Nullable StoredColumn column(int columnId) {
        ExtentColumn column = columns.get(columnId);
        if (column == null) {
            // Not in computeIfAbsent: reading may make the cache forget another column of this extent.
            ExtentColumn read = readDirectory(columnId);
            if (read == null) {
                return null;
            }
            column = Objects.requireNonNullElse(columns.putIfAbsent(columnId, read), read);
        }
        return column.touch();
    }

    /** Returns false if the column has been read again meanwhile. */
    boolean remember(int columnId, ExtentColumn column) {
        ExtentColumn known = columns.putIfAbsent(columnId, column);
        return known == null || known.equals(column);
    }

    void forget(int columnId, ExtentColumn column) {
        columns.remove(columnId, column);
    }

    private @Nullable ExtentColumn readDirectory(int columnId) {
        Stored.Chunk chunk = footer().get(columnId);
        return chunk == null
                ? null
                : new ExtentColumn(
                        this,
                        columnId,
                        space.cache(),
                        Framing.parse(Stored.ColumnDirectory.parser(), read(chunk), space.folder(), fileName()));
    }

    private Map<Integer, Stored.Chunk> footer() {
        Map<Integer, Stored.Chunk> held = footer.get();
        if (held != null) {
            return held;
        }
        Map<Integer, Stored.Chunk> directories = readFooter().getColumnsList().stream()
                .collect(Collectors.toMap(Stored.ExtentColumn::getId, Stored.ExtentColumn::getDirectory));
        return space.cache().putDirectory(footer, directories, (long) FOOTER_BYTES_PER_COLUMN * directories.size());
    }

    private Stored.ExtentFooter readFooter() {
        return Framing.parse(Stored.ExtentFooter.parser(), read(stored.getFooter()), space.folder(), fileName());
    }

    private synchronized OpenFile file() {
        if (file == null) {
            file = space.folder().open(fileName(), false);
        }
        return file;
    }

    byte[] read(Stored.Chunk chunk) {
        return read(chunk.getOffset(), chunk.getLength(), chunk.getChecksum());
    }

    byte[] read(long offset, int length, int checksum) {
        byte[] bytes = file().read(offset, length);
        if (Framing.checksum(bytes) != checksum) {
            throw damaged("the checksum of %d bytes at offset %d is wrong".formatted(length, offset));
        }
        return bytes;
    }

    /** The first bytes of a chunk, unchecked, so only for an estimate. */
    byte[] peek(Stored.Chunk chunk, int length) {
        return file().read(chunk.getOffset(), Math.min(length, chunk.getLength()));
    }

    static byte[] trailer(Stored.Chunk footer) {
        return Framing.allocate(TRAILER_BYTES)
                .putInt(footer.getLength())
                .putInt(footer.getChecksum())
                .array();
    }

    public AsterismException damaged(String reason) {
        return space.folder().damaged(fileName(), reason);
    }

    /** Checks the size, the header and the trailer. */
    void verifyEnds() {
        if (file().size() != fileBytes()) {
            throw damaged("it has %d bytes instead of %d".formatted(file().size(), fileBytes()));
        }
        if (!Arrays.equals(file().read(0, Framing.HEADER_BYTES), Framing.header(kind))
                || !Arrays.equals(
                        file().read(fileBytes() - TRAILER_BYTES, TRAILER_BYTES), trailer(stored.getFooter()))) {
            throw damaged("its header or trailer is wrong");
        }
    }

    /** Reads every byte, and checks the blocks against what the directories say of them. */
    public void verify() {
        verifyEnds();
        for (Stored.ExtentColumn column : readFooter().getColumnsList()) {
            Objects.requireNonNull(readDirectory(column.getId()))
                    .verify(KeyForm.of(TypeCodec.decode(column.getType())));
        }
    }

    /** Makes a new file's bytes durable. */
    public void sync() {
        file().sync();
    }

    /** Gives up the cached blocks and the handle. */
    public void close() {
        columns.values().forEach(ExtentColumn::evict);
        space.cache().evictDirectory(footer);
        synchronized (this) {
            if (file != null) {
                file.close();
                file = null;
            }
        }
    }

    /** Removes the file, which nobody may read any more. */
    public void delete() {
        close();
        space.folder().delete(fileName());
    }
}
