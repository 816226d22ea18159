package dev.asterism.storage.store;

/** Follows a backup or a restore, and stops it by throwing. */
public interface CopyWatcher {
    /** Each byte counts twice: as it is copied, and as it is verified. */
    void advanced(long bytesDone, long bytesInAll);
}
