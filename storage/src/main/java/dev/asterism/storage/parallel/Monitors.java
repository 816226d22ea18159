package dev.asterism.storage.parallel;

import java.util.function.BooleanSupplier;

/** Waiting that an interrupt does not cut short: statements stop by their cancel flag, once no worker uses them. */
public final class Monitors {
    private Monitors() {}

    /** The caller holds the monitor. An interrupt stays set for it. */
    public static void awaitUntil(Object monitor, BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
