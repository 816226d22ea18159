package dev.asterism.planner.lookup;

/** What lookups cost, in rows that a scan passes in the same time. They err on the side of the scan. */
final class LookupCosts {
    /** What it takes to open a scan and its filters, or to build a small table. */
    static final double OPENING = 10_000;

    /** Searching for a key or fetching a row, in a table that stays in the processor's caches and in a larger one. */
    private static final double NEAR_STEP = 40;

    private static final double FAR_STEP = 150;
    private static final double NEAR_ROWS = 100_000;

    /** For a table of another database, in rows that it sends. */
    private static final double ROUND_TRIP = 1000;

    private static final double KEYS_PER_ROUND_TRIP = 1000;
    private static final double REMOTE_KEY = 5;
    private static final double REMOTE_ROW_PASSED = 0.05;

    /** A run goes on with lookups until they cost this many times the scan, since hashing has its own costs. */
    private static final double PATIENCE = 4;

    private static final long FEWEST_ROWS_HASHED = 1024;

    private LookupCosts() {}

    static double stored(double tableRows, double keys, double matches) {
        return (keys + matches) * (tableRows <= NEAR_ROWS ? NEAR_STEP : FAR_STEP);
    }

    static double attached(double tableRows, boolean indexed, double keys, double matches) {
        double perTrip = ROUND_TRIP + (indexed ? 0 : tableRows * REMOTE_ROW_PASSED);
        return Math.ceil(keys / KEYS_PER_ROUND_TRIP) * perTrip + keys * REMOTE_KEY + matches;
    }

    static double attachedScan(double tableRows, double rowsSent) {
        return ROUND_TRIP + tableRows * REMOTE_ROW_PASSED + rowsSent;
    }

    /** The input rows beyond which a run turns to a hash join. */
    static long inputLimit(double scanCost, double costPerKey) {
        return Math.max(FEWEST_ROWS_HASHED, (long) (PATIENCE * scanCost / costPerKey));
    }
}
