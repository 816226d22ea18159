package dev.asterism.storage.file;

import dev.asterism.storage.cache.MemoryPool;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Files on the heap, which last until this is closed. They count against a pool's budget. */
public final class MemoryDisk implements Disk {
    private static final long TABLE_BYTES = Runtime.getRuntime().maxMemory() / 2;

    /** The log and the manifest may go a little further, so that a full database can still drop a table. */
    private static final long ALL_BYTES = TABLE_BYTES + TABLE_BYTES / 8;

    private final Map<String, MemoryFile> files = new ConcurrentHashMap<>();
    private final MemoryPool pool;

    public MemoryDisk(MemoryPool pool) {
        this.pool = pool;
    }

    @Override
    public String describe(String name) {
        return name;
    }

    @Override
    public List<String> list() {
        return List.copyOf(files.keySet());
    }

    @Override
    public DiskFile create(String name) {
        MemoryFile file = new MemoryFile(pool, FileKind.holdsRows(name) ? TABLE_BYTES : ALL_BYTES);
        release(files.put(name, file));
        return file;
    }

    @Override
    public DiskFile open(String name, boolean writable) throws IOException {
        return existing(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        release(files.put(to, existing(from)));
        files.remove(from);
    }

    @Override
    public void delete(String name) {
        release(files.remove(name));
    }

    @Override
    public Syncable openFolder() {
        return new MemoryFile(pool, 0);
    }

    @Override
    public long usableBytes() {
        return Math.max(0, TABLE_BYTES - pool.stored());
    }

    @Override
    public void close() {
        list().forEach(this::delete);
    }

    private static void release(@Nullable MemoryFile file) {
        if (file != null) {
            file.release();
        }
    }

    private MemoryFile existing(String name) throws NoSuchFileException {
        MemoryFile file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }

    /** Paged, so that no array is too large for the collector to move. */
    private static final class MemoryFile implements DiskFile {
        private static final int PAGE_BYTES = 1 << 16;

        private final List<byte[]> pages = new ArrayList<>();
        private final MemoryPool pool;
        private final long limit;
        private long size;
        private long counted;
        private boolean released;

        MemoryFile(MemoryPool pool, long limit) {
            this.pool = pool;
            this.limit = limit;
        }

        synchronized void release() {
            pool.unstore(counted);
            counted = 0;
            released = true;
        }

        @Override
        public synchronized long size() {
            return size;
        }

        @Override
        public synchronized void read(long position, byte[] bytes) throws EOFException {
            if (position + bytes.length > size) {
                throw new EOFException();
            }
            int done = 0;
            while (done < bytes.length) {
                int start = (int) ((position + done) % PAGE_BYTES);
                int length = Math.min(bytes.length - done, PAGE_BYTES - start);
                System.arraycopy(pages.get((int) ((position + done) / PAGE_BYTES)), start, bytes, done, length);
                done += length;
            }
        }

        @Override
        public synchronized void write(long position, byte[] bytes) throws DiskFullException {
            long more = position + bytes.length - counted;
            if (more > 0 && !released) {
                if (!pool.tryStore(more, limit)) {
                    throw new DiskFullException(
                            "databases in memory have filled half of the heap; raise -Xmx or use a folder");
                }
                counted += more;
            }
            int done = 0;
            while (done < bytes.length) {
                int start = (int) ((position + done) % PAGE_BYTES);
                int length = Math.min(bytes.length - done, PAGE_BYTES - start);
                byte[] page = pageWithRoom((int) ((position + done) / PAGE_BYTES), start + length);
                System.arraycopy(bytes, done, page, start, length);
                done += length;
            }
            size = Math.max(size, position + bytes.length);
        }

        private byte[] pageWithRoom(int index, int length) {
            if (index == pages.size()) {
                pages.add(new byte[length]);
            }
            byte[] page = pages.get(index);
            if (page.length < length) {
                page = Arrays.copyOf(page, Math.min(PAGE_BYTES, Math.max(length, 2 * page.length)));
                pages.set(index, page);
            }
            return page;
        }

        @Override
        public synchronized void truncate(long newSize) {
            size = Math.min(size, newSize);
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
