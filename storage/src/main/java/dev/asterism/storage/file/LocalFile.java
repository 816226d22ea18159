package dev.asterism.storage.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/**
 * A file of the real file system. It uses {@link RandomAccessFile}, because an interrupt closes a {@code FileChannel} for
 * every thread, and a mapped file can be neither unmapped nor safely truncated.
 */
final class LocalFile implements DiskFile {
    private final Path path;
    private final RandomAccessFile file;
    /** Opened before the first write, so that it hears of every failure and a sync never lacks a handle. */
    private final Syncable syncs;

    LocalFile(Path path, boolean writable) throws IOException {
        this.path = path;
        try {
            this.file = new RandomAccessFile(path.toFile(), writable ? "rw" : "r");
        } catch (IOException e) {
            throw writable ? explained(path, e, 1) : e;
        }
        try {
            this.syncs = writable ? new SyncChannel(path, StandardOpenOption.WRITE) : SyncChannel.NONE;
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    @Override
    public synchronized long size() throws IOException {
        return file.length();
    }

    @Override
    public synchronized void read(long position, byte[] bytes) throws IOException {
        file.seek(position);
        file.readFully(bytes);
    }

    @Override
    public synchronized void write(long position, byte[] bytes) throws IOException {
        try {
            file.seek(position);
            file.write(bytes);
        } catch (IOException e) {
            throw explained(path, e, bytes.length);
        }
    }

    /** Java passes on only the system's message, which may be translated; so this looks at the disk too. */
    static IOException explained(Path path, IOException failure, int wantedBytes) {
        String reason = String.valueOf(failure.getMessage()).replace(path.toString(), "");
        boolean full = reason.contains("space")
                || reason.contains("quota")
                || LocalDisk.usableBytes(Objects.requireNonNull(path.getParent())) < wantedBytes;
        return full ? new DiskFullException(failure) : failure;
    }

    @Override
    public synchronized void truncate(long size) throws IOException {
        file.setLength(size);
    }

    @Override
    public void sync() throws IOException {
        syncs.sync();
    }

    @Override
    public synchronized void close() throws IOException {
        try (syncs) {
            file.close();
        }
    }
}
