package dev.asterism.engine.access;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets one thread of one process at a time edit a file. The lock is on another file beside it, which is there only meanwhile. */
final class EditLock {
    /** The operating system's locks do not keep the threads of a process apart. */
    private static final Object THREADS = new Object();

    private static final int MOST_ATTEMPTS = 1000;

    interface Edit {
        void run() throws IOException;
    }

    private EditLock() {}

    static void around(Path file, Edit edit) throws IOException {
        Path lock = file.resolveSibling(file.getFileName() + ".edit-lock");
        synchronized (THREADS) {
            for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
                try (FileChannel channel =
                        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    channel.lock();
                    // A byte in it says that the holder for whom we waited has deleted it.
                    if (channel.size() == 0) {
                        try {
                            edit.run();
                        } finally {
                            Files.delete(lock);
                            channel.write(ByteBuffer.allocate(1));
                        }
                        return;
                    }
                }
            }
        }
        throw new IOException("cannot lock " + lock + "; delete it if nothing is changing " + file);
    }
}
