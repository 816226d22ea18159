package dev.asterism.executor.memory;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.OwnerOnly;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A folder for temporary files, and a cap on their size. Threads may share it.
 *
 * <p>A file has no name once it is open, or on Windows goes with its handle. So the operating system takes it back
 * however the process ends, and processes may share the folder.
 */
public final class TempSpace {
    /** Spilling stops short of filling a disk that the log may need. */
    private static final long KEPT_FREE_BYTES = 64 << 20;

    private final Path folder;

    private final long limit;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicInteger files = new AtomicInteger();

    public TempSpace(Path folder, long limit) {

        this.folder = folder;

        this.limit = limit;
    }

    public long bytes() {
        return bytes.get();
    }

    public long limit() {
        return limit;
    }

    public int files() {
        return files.get();
    }

    /** A temporary file, which takes no room until it is written. The caller closes it. */
    public TempFile newFile() {
        return new TempFile(this);
    }

    FileChannel open() throws IOException {
        OwnerOnly.createFolders(folder);
        FileAttribute<?>[] ownerOnly =
                folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        FileChannel channel = FileChannel.open(
                folder.resolve("asterism-" + UUID.randomUUID() + ".spill"),
                Set.of(
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE),
                ownerOnly);
        files.incrementAndGet();
        return channel;
    }

    void closed(long fileBytes) {
        bytes.addAndGet(-fileBytes);
        files.decrementAndGet();
    }

    void giveBack(long fewer) {
        bytes.addAndGet(-fewer);
    }

    /** Allows a file to grow, or fails with {@code 53100}. */
    void take(long more) {
        if (bytes.addAndGet(more) > limit) {
            bytes.addAndGet(-more);
            throw new AsterismException(
                    SqlState.DISK_FULL,
                    "out of temporary space: spilled rows and uploads need more than the %s limit; raise temp_limit"
                            .formatted(Reservation.size(limit)));
        }
    }

    boolean isDiskNearlyFull() {
        File disk = folder.toFile();
        return disk.getTotalSpace() > 0 && disk.getUsableSpace() < KEPT_FREE_BYTES;
    }

    Path folder() {
        return folder;
    }
}
