package dev.asterism.storage.commit;

import dev.asterism.storage.journal.Journal;
import java.util.function.Supplier;

/** Publishes versions once the log is synced. One waiter syncs for all who came before it started. */
final class GroupSync {
    private final Journal journal;
    private final Versions versions;
    private final Supplier<Version> lastLogged;
    private boolean syncing;

    GroupSync(Journal journal, Versions versions, Supplier<Version> lastLogged) {
        this.journal = journal;
        this.versions = versions;
        this.lastLogged = lastLogged;
    }

    /** Returns once a version is published. */
    void await(Version version) {
        if (!takeTurn(version)) {
            return;
        }
        try {
            Version covered = lastLogged.get();
            journal.sync();
            versions.publish(covered);
        } finally {
            synchronized (this) {
                syncing = false;
                notifyAll();
            }
        }
    }

    /** Returns false if another thread published the version meanwhile. An interrupt is kept for later. */
    private synchronized boolean takeTurn(Version version) {
        boolean interrupted = false;
        while (syncing && !isPublished(version)) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (isPublished(version)) {
            return false;
        }
        syncing = true;
        return true;
    }

    boolean isPublished(Version version) {
        return versions.current().number() >= version.number();
    }
}
