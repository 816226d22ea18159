package dev.asterism.executor.join;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.kernel.BadValues;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Bitmaps;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A join's build side, run and indexed. It finds out for itself whether its keys are unique. */
final class JoinTable implements BuildSide {
    /** A batch may repeat one build row in all of its rows, so long values call for short batches. */
    private static final long MAX_BATCH_TEXT_BYTES = 8 << 20;

    /** Up to this many rows of one key are tested one by one, sooner than searched. */
    private static final int SHORT_CHAIN = 16;

    /** What {@link RowNumbers} may take for a row, beside its values. */
    private static final int NUMBERING_BYTES = 96;

    /** A numbered table cannot make way for an aggregate that spills, so it may take only this share of the memory. */
    private static final int NUMBERED_SHARE = 6;

    private final JoinKind kind;
    private final List<JoinKey> keys;
    private final Run run;
    private final Reservation memory;
    private final BuildRows rows;
    /** The rows that a NULL in a key keeps from matching anything. */
    private final long @Nullable [] unmatchable;

    private final JoinIndex index;
    private final CandidateIndex candidates;

    /** Which build rows have matched, for the joins that return some of them at the end. */
    private final boolean[] matched;

    private final int batchRows;
    private final Map<Integer, KeySet> keyValues = new HashMap<>();
    private boolean numbered;

    /** Indexes the rows, and takes over their reservation. */
    JoinTable(JoinKind kind, BuildRows rows, List<JoinKey> keys, Clues clues, Reservation memory, Run run) {
        this.kind = kind;
        this.keys = keys;
        this.run = run;
        this.memory = memory;
        this.rows = rows;
        unmatchable = rows.withNullIn(KeyChannels.where(keys, false).build());
        index = JoinIndex.build(rows, new KeyChannels(keys), unmatchable, run, memory);
        int marks = kind.returnsBuildRows() ? rows.rowCount() : 0;
        memory.grow(marks);
        matched = new boolean[marks];
        candidates = narrowest(new KeyChains(index, settled(), memory), clues);
        batchRows = (int) Math.min(run.batchRows(), 1 + MAX_BATCH_TEXT_BYTES / (1 + rows.averageTextBytes()));
    }

    /** If a clue's value fails for some row, the whole condition decides whether that is an error. */
    private CandidateIndex narrowest(KeyChains chains, Clues clues) {
        if (clues.isEmpty() || index.isUnique()) {
            return chains;
        }
        KeyGroups groups = new KeyGroups(index, rows.rowCount(), unmatchable, memory);
        CandidateIndex narrower = groups.largest() < Math.min(SHORT_CHAIN, run.batchRows())
                ? null
                : BadValues.orNull(() -> clues.alternatives().isEmpty()
                        ? new RangeIndex(clues.bounds(), this, groups, memory, run)
                        : new AlternativesIndex(clues.alternatives(), this, chains, memory, run));
        if (!(narrower instanceof RangeIndex)) {
            memory.shrink(KeyGroups.bytesFor(rows.rowCount()));
        }
        return narrower == null ? chains : narrower;
    }

    @Override
    public OperatorFactory join(
            OperatorFactory probe, List<DataType> probeTypes, PhysicalPlan source, @Nullable Expression residual) {
        return new HashJoin(this, probe, probeTypes, residual, run);
    }

    @Override
    public boolean rulesOutEveryRow() {
        return rows.rowCount() == 0 && kind.ignoresUnmatchedProbeRows();
    }

    @Override
    public @Nullable RowNumbers number(List<Expression> values) {
        int count = rows.rowCount() + (padsProbeRows() ? 1 : 0);
        long bytes = (long) count * (NUMBERING_BYTES + 2L * Long.BYTES * values.size() + 2 * rows.averageTextBytes());
        if (memory.held() + bytes > memory.limit() / NUMBERED_SHARE
                || !memory.hasRoom(bytes)
                || !memory.tryGrow(bytes)) {
            return null;
        }
        RowNumbers numbers = new RowNumbers(rows, count, values, run);
        rows.add(numbers);
        numbered = true;
        return numbers;
    }

    /** Ends one join with this table. */
    void endJoin() {
        if (!numbered) {
            close();
        }
    }

    @Override
    public void encode(BitSet grouping, BitSet read) {
        new ColumnCoding(rows, rows.rowCount() + (padsProbeRows() ? 1 : 0), memory, run).apply(grouping, read);
    }

    @Override
    public @Nullable KeySet valuesOf(int key) {
        return index instanceof KeyVector vector
                ? vector.keys()
                : keyValues.computeIfAbsent(
                        key, unknown -> KeyVector.keysOf(rows, keys.get(key).buildChannel(), unmatchable, memory));
    }

    /**
     * Passes the keys down to the probe side, so that its scan drops early what cannot match.
     *
     * @return whether every row that it then gives has a match
     */
    boolean restrict(OperatorFactory probe) {
        if (!kind.ignoresUnmatchedProbeRows()) {
            return false;
        }
        if (index instanceof KeyVector vector) {
            return probe.restrict(keys.get(0).probeChannel(), vector.keys());
        }
        if (keys.size() > 1 && probe.morselCount() > 1) {
            for (int key = 0; key < keys.size(); key++) {
                KeySet values = valuesOf(key);
                if (values != null) {
                    probe.restrict(keys.get(key).probeChannel(), values);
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
        return kind.padsProbeRows();
    }

    /** Whether a probe row is returned beside each of its matches. */
    boolean returnsPairs() {
        return kind == JoinKind.INNER || kind == JoinKind.RIGHT || padsProbeRows();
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

    CandidateIndex candidates() {
        return candidates;
    }

    boolean[] matched() {
        return matched;
    }

    /** Where pairs are not returned, one match settles a build row. Null for the other joins. */
    boolean @Nullable [] settled() {
        return kind.returnsBuildRows() && !returnsPairs() ? matched : null;
    }

    JoinIndex index() {
        return index;
    }

    @Override
    public void close() {
        memory.close();
    }
}
