package dev.asterism.storage.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * A folder of the real file system that is only read, with no lock. It keeps no file open between reads, so it needs no
 * closing and never keeps the room of a file that the folder's owner has removed.
 */
public final class ReadOnlyDisk implements Disk {
    private final Path folder;

    public ReadOnlyDisk(Path folder) {
        this.folder = folder;
    }

    /** Does some reading while nobody has the database open, or throws {@code OBJECT_IN_USE}. It makes no file. */
    public <T> T whileClosed(Supplier<T> reading) {
        try {
            return FolderLock.sharing(folder.toRealPath(), reading);
        } catch (IOException e) {
            throw Folder.failure("open the folder", folder.toString(), e);
        }
    }

    @Override
    public String describe(String name) {
        return folder.resolve(name).toString();
    }

    @Override
    public List<String> list() throws IOException {
        return LocalDisk.list(folder);
    }

    @Override
    public DiskFile open(String name, boolean writable) throws IOException {
        if (writable) {
            throw readOnly();
        }
        return new Reopened(folder.resolve(name));
    }

    @Override
    public DiskFile create(String name) throws IOException {
        throw readOnly();
    }

    @Override
    public void rename(String from, String to) throws IOException {
        throw readOnly();
    }

    @Override
    public void delete(String name) throws IOException {
        throw readOnly();
    }

    @Override
    public Syncable openFolder() throws IOException {
        throw readOnly();
    }

    @Override
    public long usableBytes() {
        return 0;
    }

    @Override
    public void close() {}

    private static IOException readOnly() {
        return new IOException("it is open for reading only");
    }

    private record Reopened(Path path) implements DiskFile {
        private RandomAccessFile open() throws IOException {
            try {
                return new RandomAccessFile(path.toFile(), "r");
            } catch (FileNotFoundException e) {
                throw Files.notExists(path)
                        ? new IOException("it is gone, or the folder is not shared with this machine", e)
                        : e;
            }
        }

        @Override
        public long size() throws IOException {
            try (RandomAccessFile file = open()) {
                return file.length();
            }
        }

        @Override
        public void read(long position, byte[] bytes) throws IOException {
            try (RandomAccessFile file = open()) {
                file.seek(position);
                file.readFully(bytes);
            }
        }

        @Override
        public void write(long position, byte[] bytes) throws IOException {
            throw readOnly();
        }

        @Override
        public void truncate(long size) throws IOException {
            throw readOnly();
        }

        @Override
        public void sync() throws IOException {
            throw readOnly();
        }

        @Override
        public void close() {}
    }
}
