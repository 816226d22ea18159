package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The states of one aggregate for many groups, which are numbered from 0. A group that was given no rows has the
 * aggregate's value over no rows. One thread changes the states at a time; after that, any number may read results.
 */
public abstract class Accumulator implements AutoCloseable {
    /** So that several values for each group still fit one array. */
    private static final int MAX_GROUPS = 1 << 28;

    /** Neighbouring rows are often of one group. Taking turns among this many cells, they need not wait for each other. */
    static final int STRIPES = 4;

    /** Striped cells pay when a batch has this many rows for each group. */
    static final int MIN_ROWS_PER_GROUP = 32;

    final Allowance memory;
    private final int bytesPerGroup;
    private final int strictInputs;
    private int capacity;
    private int[] zeros = {};

    /** A row is left out when any of its first {@code strictInputs} inputs is NULL. */
    Accumulator(Reservation reservation, int bytesPerGroup, int strictInputs) {
        memory = new Allowance(reservation);
        this.bytesPerGroup = bytesPerGroup;
        this.strictInputs = strictInputs;
    }

    /** Makes room for this many groups. */
    public final void ensureGroups(int count) {
        if (count > MAX_GROUPS) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "an aggregate needs more than %d states at once".formatted(MAX_GROUPS));
        }
        if (count > capacity) {
            int larger = Math.max(count, Math.min(MAX_GROUPS, capacity + capacity / 2));
            memory.grow((long) bytesPerGroup * (larger - capacity));
            resize(larger);
            capacity = larger;
        }
    }

    /** Adds each row to its group; with no groups given, to group 0. */
    public final void add(int @Nullable [] groups, Vector[] inputs, int count) {
        long[] nulls = null;
        for (int i = 0; i < strictInputs; i++) {
            nulls = Bitmaps.or(nulls, nullsOf(inputs[i]), count);
        }
        if (nulls == null) {
            dispatch(groups, inputs, count);
            return;
        }
        int[] rows = new int[count];
        int kept = Rows.notIn(nulls, count, rows);
        if (kept > 0) {
            Vector[] present = new Vector[inputs.length];
            Arrays.setAll(present, i -> inputs[i].gather(rows, kept));
            dispatch(groups == null ? null : Rows.gather(groups, rows, kept), present, kept);
        }
    }

    /**
     * Adds the state of each source group to its target group, pair after pair. {@code other} is an accumulator of the
     * same aggregate. It may be this one unless the aggregate is distinct, ordered or a sketch.
     */
    public abstract void merge(Accumulator other, int[] sources, int[] targets, int count);

    /** The aggregate's value for {@code count} consecutive groups. */
    public abstract FlatVector result(int from, int count);

    /** Whether {@link #result} can now neither fail nor reserve memory, so that it may be put off or left out. */
    public boolean hasSafeResults() {
        return false;
    }

    /** Gives the states' memory back. */
    @Override
    public void close() {
        memory.close();
    }

    static int stripeOf(int group, int row) {
        return group * STRIPES + (row & (STRIPES - 1));
    }

    abstract void resize(int groups);

    /** Adds rows whose strict inputs are not NULL. */
    abstract void accept(int[] groups, Vector[] inputs, int count);

    /** Adds such rows to group 0. */
    void acceptUngrouped(Vector[] inputs, int count) {
        if (zeros.length < count) {
            zeros = new int[count];
        }
        accept(zeros, inputs, count);
    }

    private void dispatch(int @Nullable [] groups, Vector[] inputs, int count) {
        if (groups == null) {
            acceptUngrouped(inputs, count);
        } else {
            accept(groups, inputs, count);
        }
    }

    private static long @Nullable [] nullsOf(Vector vector) {
        if (vector instanceof FlatVector flat) {
            return flat.nulls();
        }
        if (!vector.mayHaveNulls()) {
            return null;
        }
        long[] nulls = Bitmaps.allocate(vector.size());
        for (int row = 0; row < vector.size(); row++) {
            nulls[row >>> 6] |= (vector.isNull(row) ? 1L : 0L) << row;
        }
        return nulls;
    }
}
