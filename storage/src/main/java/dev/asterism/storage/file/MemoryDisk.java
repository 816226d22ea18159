package dev.asterism.storage.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Files on the heap, which last until this is closed. */
public final class MemoryDisk implements Disk {
    private final Map<String, MemoryFile> files = new ConcurrentHashMap<>();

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
        MemoryFile file = new MemoryFile();
        files.put(name, file);
        return file;
    }

    @Override
    public DiskFile open(String name, boolean writable) throws IOException {
        return existing(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        files.put(to, existing(from));
        files.remove(from);
    }

    @Override
    public void delete(String name) {
        files.remove(name);
    }

    @Override
    public void syncFolder() {}

    @Override
    public void close() {
        files.clear();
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
        private long size;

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
        public synchronized void write(long position, byte[] bytes) {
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
