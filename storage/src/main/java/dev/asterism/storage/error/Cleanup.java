package dev.asterism.storage.error;

import java.lang.System.Logger.Level;

/** Runs work that follows a success, and must not turn it into a failure. What it leaves undone is done later. */
public final class Cleanup {
    private Cleanup() {}

    public static void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            note(e);
        }
    }

    public static void note(Throwable failure) {
        try {
            System.getLogger(Cleanup.class.getName()).log(Level.DEBUG, "cleaning up failed", failure);
        } catch (OutOfMemoryError stillShort) {
            // The note matters less than the success.
        }
    }
}
