package dev.asterism.engine.activity;

/**
 * How much a database takes on at once.
 *
 * @param openResults unread results of one session
 * @param runningQueries large statements at work
 * @param queuedQueries large statements that wait for their turn
 */
public record LoadLimits(int sessions, int openResults, int runningQueries, int queuedQueries) {
    /** An embedding program decides for itself how much it asks. */
    public static final LoadLimits NONE =
            new LoadLimits(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** What suits a server on this machine. */
    public static LoadLimits forServer() {
        return new LoadLimits(1000, 1000, Math.max(16, 4 * Runtime.getRuntime().availableProcessors()), 256);
    }
}
