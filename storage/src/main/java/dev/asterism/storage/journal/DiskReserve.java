package dev.asterism.storage.journal;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.table.DatabaseState;
import java.util.Arrays;
import java.util.Collection;
import java.util.SplittableRandom;

/**
 * Room on the disk that is held back, as a file, for the work that frees room: logging a delete, writing the manifest that
 * drops a table's files, and rewriting an extent without its deleted rows. Commits that add data must leave it whole.
 */
public final class DiskReserve {
    public static final String FILE = "RESERVE";

    private static final int STEP_BYTES = 256 << 10;
    /** A row's delete marker is a bit in the log, and another in a marker file. */
    private static final int ROWS_PER_MARKER_BYTE = 4;
    /** The least that a marker file takes of a disk. */
    private static final int DISK_BLOCK_BYTES = 4096;
    /** With less than this left beyond the reserve's own size, the room of deleted rows is given back at once. */
    private static final long LOW_BYTES = 64 << 20;
    /** With this much left, a closed database needs no reserve. */
    private static final long AMPLE_BYTES = 1 << 30;

    private final Folder folder;
    private final Journal journal;
    private final boolean enabled;

    private volatile long size;
    private volatile long markerBytes;
    private volatile long largestFileBytes;
    /** The part that is for rewriting an extent: the size of the largest, but no more than half of the disk's room. */
    private volatile long spareBytes;

    private volatile boolean spareIsLent;

    /** A reserve that is not enabled stays empty. */
    public DiskReserve(Folder folder, Journal journal, DatabaseState state, boolean enabled) {
        this.folder = folder;
        this.journal = journal;
        this.enabled = enabled;
        if (enabled && folder.list().contains(FILE)) {
            try (OpenFile file = folder.open(FILE, false)) {
                size = file.size();
            }
        }
        measure(state);
        // The first write may be one that makes room.
        Cleanup.attempt(this::require);
    }

    /** Notes the files of a checkpoint's state. This and {@link #add} run under the commit lock. */
    public void measure(DatabaseState state) {
        note(state.files(), 0, 0);
    }

    /** Notes the files that a commit has added. */
    public void add(Collection<Extent> files) {
        note(files, markerBytes, largestFileBytes);
    }

    private void note(Collection<Extent> files, long markersBefore, long largestBefore) {
        long markers = markersBefore;
        long largest = largestBefore;
        for (Extent file : files) {
            markers += DISK_BLOCK_BYTES + file.rowCount() / ROWS_PER_MARKER_BYTE;
            largest = Math.max(largest, file.fileBytes());
        }
        markerBytes = markers;
        largestFileBytes = largest;
    }

    private long essentialBytes() {
        return STEP_BYTES + journal.fileBytes() + markerBytes;
    }

    private long wantedBytes() {
        return enabled ? essentialBytes() + (spareIsLent ? 0 : spareBytes) : 0;
    }

    /** Makes the reserve whole, or fails with {@code 53100}. */
    public void require() {
        if (size < wantedBytes()) {
            grow();
        }
    }

    /** Fits the reserve to the database and the disk as they are now, as far as there is room. */
    public synchronized void refit() {
        Cleanup.attempt(() -> {
            long held = Math.max(0, size - essentialBytes());
            if (!spareIsLent) {
                spareBytes = Math.min(largestFileBytes, Math.max(held, folder.usableBytes() / 2 + held / 2));
            }
            shrinkTo(roundedUp(wantedBytes()));
            require();
        });
    }

    /** Gives up what is no longer needed, as after a checkpoint has emptied the log. */
    public void trim() {
        shrinkTo(roundedUp(essentialBytes() + largestFileBytes));
    }

    /** A closed database keeps its reserve only on a disk that could soon be full. */
    public synchronized void trimForClosing() {
        if (size > 0 && isDiskAmple()) {
            folder.delete(FILE);
            size = 0;
        } else {
            trim();
        }
    }

    private boolean isDiskAmple() {
        return folder.usableBytes() >= AMPLE_BYTES;
    }

    /** Does work that leaves nothing behind when it fails, and does it again with the reserve's room if the disk was full. */
    public void lendIfFull(Runnable work) {
        try {
            work.run();
        } catch (AsterismException e) {
            if (e.state() != SqlState.DISK_FULL || size == 0) {
                throw e;
            }
            lend(work);
        }
    }

    private synchronized void lend(Runnable work) {
        shrinkTo(0);
        try {
            work.run();
        } finally {
            Cleanup.attempt(this::require);
        }
    }

    /** Gives up the part that is for rewriting extents while some work runs. One thread at a time does so. */
    public void lendSpare(Runnable work) {
        spareIsLent = true;
        try {
            shrinkTo(wantedBytes());
            work.run();
        } finally {
            spareIsLent = false;
            refit();
        }
    }

    public boolean isDiskLow() {
        return size < Math.min(wantedBytes(), essentialBytes()) - STEP_BYTES || folder.usableBytes() - size < LOW_BYTES;
    }

    /** Whether a commit that adds a few rows would find room. */
    public boolean leavesRoom() {
        try {
            require();
            return folder.usableBytes() >= STEP_BYTES;
        } catch (AsterismException e) {
            return false;
        }
    }

    private synchronized void grow() {
        long target = spareIsLent ? wantedBytes() : roundedUp(wantedBytes());
        if (size >= target) {
            return;
        }
        // A file system that compresses would keep no room for zeros.
        byte[] noise = new byte[STEP_BYTES];
        new SplittableRandom().nextBytes(noise);
        try (OpenFile file = size == 0 ? folder.create(FILE) : folder.open(FILE, true)) {
            long held = file.size();
            try {
                for (; held < target; held += STEP_BYTES) {
                    file.write(held, Arrays.copyOf(noise, (int) Math.min(STEP_BYTES, target - held)));
                }
            } finally {
                size = file.size();
            }
        } catch (AsterismException e) {
            if (e.state() == SqlState.DATA_CORRUPTED) {
                // Somebody who needed room has removed the file, which holds no data.
                size = 0;
                grow();
            } else if (e.state() != SqlState.DISK_FULL) {
                throw e;
            } else if (size < wantedBytes()) {
                throw new AsterismException(
                        SqlState.DISK_FULL,
                        "the disk of %s is full; DROP, TRUNCATE and DELETE still work, and give room back"
                                .formatted(folder.describe("")),
                        e);
            }
        }
    }

    private synchronized void shrinkTo(long target) {
        if (size <= target) {
            return;
        }
        try (OpenFile file = folder.open(FILE, true)) {
            file.truncate(target);
            size = target;
        } catch (AsterismException e) {
            if (e.state() != SqlState.DATA_CORRUPTED) {
                throw e;
            }
            size = 0;
        }
    }

    private static long roundedUp(long bytes) {
        return (bytes + STEP_BYTES - 1) / STEP_BYTES * STEP_BYTES;
    }
}
