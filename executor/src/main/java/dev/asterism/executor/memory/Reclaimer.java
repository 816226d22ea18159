package dev.asterism.executor.memory;

/** Gets memory back from results that wait for their readers. Threads may share it. */
public interface Reclaimer {
    Reclaimer NONE = new Reclaimer() {
        @Override
        public boolean reclaim(long since) {
            return false;
        }

        @Override
        public long idleBytes() {
            return 0;
        }

        @Override
        public long overdraft() {
            return 0;
        }
    };

    /**
     * Frees some memory, and returns whether it is worth asking for it again.
     *
     * @param since the {@link System#nanoTime} at which the caller was first refused
     */
    boolean reclaim(long since);

    /** What the waiting results hold. */
    long idleBytes();

    /** How far this thread may exceed the budget, because its work is about to free more than that. */
    long overdraft();
}
