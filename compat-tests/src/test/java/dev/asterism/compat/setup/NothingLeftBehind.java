package dev.asterism.compat.setup;

import dev.asterism.engine.ResourceUsage;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Ends every test of this module by checking that it left no memory reserved, no snapshot pinned and no temporary file.
 * JUnit finds it as a service. What earlier tests left does not count again.
 */
public final class NothingLeftBehind implements BeforeEachCallback, AfterEachCallback {
    /** Background compaction pins a snapshot while it works, and a server takes a moment to notice a dropped socket. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(NothingLeftBehind.class);

    @Override
    public void beforeEach(ExtensionContext context) {
        context.getStore(NAMESPACE).put(ResourceUsage.class, ResourceUsage.inThisJvm());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        checkSince(context.getStore(NAMESPACE).get(ResourceUsage.class, ResourceUsage.class));
    }

    /** Fails unless the databases of this JVM soon hold no more than they did. */
    public static void checkSince(ResourceUsage before) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (ResourceUsage now = ResourceUsage.inThisJvm(); exceeds(now, before); now = ResourceUsage.inThisJvm()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("the test began with %s and ends with %s".formatted(before, now));
            }
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }

    private static boolean exceeds(ResourceUsage now, ResourceUsage before) {
        return now.reservedBytes() > before.reservedBytes()
                || now.pinnedSnapshots() > before.pinnedSnapshots()
                || now.temporaryFiles() > before.temporaryFiles()
                || now.temporaryBytes() > before.temporaryBytes();
    }
}
