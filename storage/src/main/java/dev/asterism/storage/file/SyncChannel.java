package dev.asterism.storage.file;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/**
 * Syncs a file or folder with a channel's {@code force}, which unlike {@code FileDescriptor.sync} also flushes the drive
 * on macOS. An interrupt would close a {@code FileChannel} for every thread. The asynchronous channel ignores interrupts,
 * and its {@code force} makes the same system call on the caller's thread.
 */
final class SyncChannel implements Syncable {
    /** For what cannot be synced, or needs no sync. */
    static final Syncable NONE = new Syncable() {
        @Override
        public void sync() {}

        @Override
        public void close() {}
    };

    private final AsynchronousFileChannel channel;

    SyncChannel(Path path, OpenOption mode) throws IOException {
        channel = AsynchronousFileChannel.open(path, mode);
    }

    @Override
    public void sync() throws IOException {
        channel.force(true);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
