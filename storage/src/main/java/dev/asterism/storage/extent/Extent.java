package dev.asterism.storage.extent;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable file of rows, by column. Nothing is read until it is needed, and nothing is trusted before its checksum:
 * the manifest or log holds the footer's, the footer each column directory's, and a directory each block's.
 */
public final class Extent implements RowSet {
    /** The footer's length and checksum, which let a reader without the manifest find it. */
    static final int TRAILER_BYTES = 8;

    private final ExtentSpace space;
    private final FileKind kind;
    private final Stored.ExtentFile stored;
    private final Map<Integer, ExtentColumn> columns = new ConcurrentHashMap<>();
    private @Nullable OpenFile file;
    private Stored.@Nullable ExtentFooter footer;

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
        return column != null ? column : columns.computeIfAbsent(columnId, this::readDirectory);
    }

    private @Nullable ExtentColumn readDirectory(int columnId) {
        for (Stored.ExtentColumn column : footer().getColumnsList()) {
            if (column.getId() == columnId) {
                byte[] directory = read(column.getDirectory());
                return new ExtentColumn(
                        this,
                        space.cache(),
                        Framing.parse(Stored.ColumnDirectory.parser(), directory, space.folder(), fileName()));
            }
        }
        return null;
    }

    private synchronized Stored.ExtentFooter footer() {
        if (footer == null) {
            footer = Framing.parse(Stored.ExtentFooter.parser(), read(stored.getFooter()), space.folder(), fileName());
        }
        return footer;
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
        for (Stored.ExtentColumn column : footer().getColumnsList()) {
            Objects.requireNonNull(readDirectory(column.getId())).verify();
        }
    }

    /** Makes a new file's bytes durable. */
    public void sync() {
        file().sync();
    }

    /** Gives up the cached blocks and the handle. */
    public void close() {
        columns.values().forEach(ExtentColumn::evict);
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
