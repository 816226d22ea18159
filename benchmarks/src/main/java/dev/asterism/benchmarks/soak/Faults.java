package dev.asterism.benchmarks.soak;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** All that went wrong. Threads may share it. */
final class Faults {
    private static final int LISTED = 20;

    private final List<String> first = new ArrayList<>();
    private long count;

    synchronized void add(String fault) {
        if (count++ < LISTED) {
            first.add(fault);
        }
    }

    /** Returns whether there were none. */
    synchronized boolean print(PrintWriter out) {
        out.println(
                count == 0
                        ? "PASSED: no wrong answer, no unexpected error, nothing grew, nothing was left"
                        : "FAILED with " + count + " faults:");
        first.forEach(fault -> out.println("  " + fault));
        return count == 0;
    }
}
