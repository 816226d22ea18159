package dev.asterism.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.io.TempDir;

class StagingFolderTest {
    /** Spark aborts a write without waiting for its other tasks to stop. */
    @RepeatedTest(10)
    void isRemovedThoughAWriterIsStillAtWork(@TempDir Path database) throws InterruptedException {
        StagingFolder staging = StagingFolder.create(database);
        Path own = database.resolve(staging.createChild().name());
        CountDownLatch written = new CountDownLatch(50);
        AtomicBoolean removed = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int file = 0; !removed.get() && create(own.resolve(file + ".extent")); file++) {
                written.countDown();
            }
        });
        written.await();

        staging.remove();
        removed.set(true);
        writer.join();

        assertThat(database.resolve("STAGING")).isEmptyDirectory();
    }

    private static boolean create(Path file) {
        try {
            Files.createFile(file);
            return true;
        } catch (IOException folderIsGone) {
            return false;
        }
    }
}
