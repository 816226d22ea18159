package dev.asterism.executor.join;

import dev.asterism.storage.vector.Batch;

/**
 * Finds the build rows that are worth pairing with a probe row. It may give too many, since each pair is still tested with
 * the join's whole condition. Threads may share it.
 */
interface CandidateIndex {
    /** One thread's walk through the candidates of a batch. Both methods give {@link JoinIndex#NONE} at the end. */
    interface Walk {
        /** Turns to a batch, and gives each row's first candidate. The array is the caller's to keep. */
        int[] first(Batch probe);

        /** The candidate after the one that was last given for a probe row. */
        int next(int probeRow, int buildRow);
    }

    Walk newWalk();
}
