package dev.asterism.storage.journal;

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

    /** Writes a record without syncing it. If that fails, part of it may be left until {@link #cutOff}. */
    void append(byte[] message) {
        byte[] framed = format.frame(message, end, sequence + 1, synced);
        long next = end + framed.length;
        file.write(end, framed);
        sequence++;
        end = next;
    }

    /** Removes whatever follows the last whole record. */
    void cutOff() {
        file.truncate(end);
        sync();
    }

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
