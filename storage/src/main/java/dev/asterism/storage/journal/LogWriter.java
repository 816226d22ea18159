package dev.asterism.storage.journal;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;

/** Appends records to a log. One thread appends at a time, and another may sync meanwhile. */
final class LogWriter implements AutoCloseable {
    private final OpenFile file;
    private final LogFormat format;
    private long sequence;
    private volatile long end;
    private volatile long synced;

    private LogWriter(OpenFile file, LogFormat format, long end, long sequence) {
        this.file = file;
        this.format = format;
        this.end = end;
        this.synced = end;
        this.sequence = sequence;
    }

    /** Makes an empty log and syncs it. Its name is durable only once the folder is synced. */
    static LogWriter create(Folder folder, LogFormat format) {
        folder.write(format.fileName(), format.fileHeader());
        return new LogWriter(folder.open(format.fileName(), true), format, LogFormat.FILE_HEADER_BYTES, 0);
    }

    /** Goes on after the last whole record. Whatever follows it is cut off, and what was recovered is made durable. */
    static LogWriter resume(Folder folder, LogFormat format, long end, long sequence) {
        LogWriter log = new LogWriter(folder.open(format.fileName(), true), format, end, sequence);
        if (log.file.size() > LogFormat.FILE_HEADER_BYTES) {
            log.cutOff();
        }
        return log;
    }

    String fileName() {
        return file.name();
    }

    long recordBytes() {
        return end - LogFormat.FILE_HEADER_BYTES;
    }

    /** Writes a record without syncing it. If that fails, nothing of it is left. */
    void append(byte[] message) {
        long offset = end;
        byte[] framed = format.frame(message, offset, sequence + 1, synced);
        try {
            file.write(offset, framed);
        } catch (AsterismException e) {
            cutOff();
            throw e;
        }
        sequence++;
        end = offset + framed.length;
    }

    private void cutOff() {
        file.truncate(end);
        sync();
    }

    /** One at a time: of two syncs that overlap, the kernel may tell only one of a failure. */
    synchronized void sync() {
        long covered = end;
        file.sync();
        synced = covered;
    }

    @Override
    public void close() {
        file.close();
    }
}
