package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.vector.Bitmaps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join's build side, run and indexed. It finds out for itself whether its keys are unique. */
public final class JoinTable implements AutoCloseable {
    /** A batch may repeat one build row in all of its rows, so long values call for short batches. */
    private static final long MAX_BATCH_TEXT_BYTES = 8 << 20;

    private final JoinKind kind;
    private final List<JoinKey> keys;
    private final Run run;
    private final Reservation memory;
    private final BuildRows rows;
    /** The rows that a NULL in a key keeps from matching anything. */
    private final long @Nullable [] unmatchable;

    private final JoinIndex index;
    private final int batchRows;

    /** Runs the build side. The owner is named if memory runs out. */
    public JoinTable(JoinKind kind, PhysicalPlan build, List<JoinKey> keys, String owner, Run run) {
        this.kind = kind;
        this.keys = keys;
        this.run = run;
        memory = run.reserve(owner);
        rows = BuildRows.collect(build, padsProbeRows(), run, memory);
        unmatchable = rows.withNullIn(KeyChannels.where(keys, false).build());
        index = JoinIndex.build(rows, new KeyChannels(keys), unmatchable, run, memory);
        batchRows = (int) Math.min(run.batchRows(), 1 + MAX_BATCH_TEXT_BYTES / (1 + rows.averageTextBytes()));
    }

    /** Whether the join is known to have no rows, so that its probe side need not run. */
    public boolean rulesOutEveryRow() {
        return rows.rowCount() == 0 && ignoresUnmatchedProbeRows();
    }

    /** Has a column come out as codes for its distinct values, if they are few and read often enough. */
    public void encode(int channel) {
        int rowCount = rows.rowCount() + (padsProbeRows() ? 1 : 0);
        rows.replace(
                channel,
                new EventuallyCodedColumn(
                        rows.source(channel), rowCount, () -> CodedColumn.of(rows, channel, rowCount, memory)));
    }

    /**
     * Passes the keys down to the probe side, so that its scan drops early what cannot match.
     *
     * @return whether every row that it then gives has a match
     */
    boolean restrict(OperatorFactory probe) {
        if (!ignoresUnmatchedProbeRows()) {
            return false;
        }
        if (index instanceof KeyVector vector) {
            return probe.restrict(keys.get(0).probeChannel(), vector.keys());
        }
        if (keys.size() > 1 && probe.morselCount() > 1) {
            for (JoinKey key : keys) {
                KeySet values = KeyVector.keysOf(rows, key.buildChannel(), unmatchable, memory);
                if (values != null) {
                    probe.restrict(key.probeChannel(), values);
                }
            }
        }
        return false;
    }

    /** Indexes the rows by the keys under which NULL matches: all rows, or only those with a NULL in another key. */
    JoinIndex indexByNullMatchingKeys(boolean onlyUnmatchable) {
        long[] excluded = null;
        if (onlyUnmatchable) {
            excluded = Bitmaps.allocate(rows.rowCount());
            for (int row = 0; row < rows.rowCount(); row++) {
                if (unmatchable == null || !Bitmaps.get(unmatchable, row)) {
                    Bitmaps.set(excluded, row);
                }
            }
        }
        return JoinIndex.build(rows, KeyChannels.where(keys, true), excluded, run, memory);
    }

    boolean hasUnmatchableRows() {
        return unmatchable != null;
    }

    /** Whether a probe row with no match is returned beside NULLs. */
    boolean padsProbeRows() {
        return kind == JoinKind.LEFT || kind == JoinKind.FULL;
    }

    /** Whether a probe row is returned beside each of its matches. */
    boolean returnsPairs() {
        return kind == JoinKind.INNER || kind == JoinKind.RIGHT || padsProbeRows();
    }

    private boolean ignoresUnmatchedProbeRows() {
        return switch (kind) {
            case INNER, SEMI, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> true;
            case LEFT, FULL, ANTI, MARK, EXISTS -> false;
        };
    }

    /** The most build rows that a batch may hold. */
    int batchRows() {
        return batchRows;
    }

    JoinKind kind() {
        return kind;
    }

    List<JoinKey> keys() {
        return keys;
    }

    BuildRows rows() {
        return rows;
    }

    JoinIndex index() {
        return index;
    }

    Reservation memory() {
        return memory;
    }

    @Override
    public void close() {
        memory.close();
    }
}
