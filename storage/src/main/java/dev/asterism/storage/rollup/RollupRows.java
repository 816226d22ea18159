package dev.asterism.storage.rollup;

import dev.asterism.storage.commit.Versions;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One version of a rollup's rows, with the versions of the tables that they sum up: its <i>basis</i>. It is immutable, and
 * the files of both stay until its last user has closed it.
 */
public final class RollupRows implements AutoCloseable {
    final TableState rows;
    final Map<Long, TableState> basis;
    final TableState uncorrected;
    final Set<Extent> files = new HashSet<>();
    private final ExtentSpace space;
    private final Versions versions;
    private final Facts facts;
    private final AtomicInteger users = new AtomicInteger(1);

    /**
     * What is known of the rows.
     *
     * @param fingerprint stands for what they compute
     * @param corrections how many were appended since they last had one row for each group
     * @param isInDoubt whether some of those subtract, and may have left a total wrong, such as a minimum
     */
    public record Facts(String fingerprint, long corrections, boolean isInDoubt) {}

    /** Every file must be in use already, by a snapshot or by another version, or else be new. */
    RollupRows(
            ExtentSpace space,
            Versions versions,
            TableState rows,
            TableState uncorrected,
            Map<Long, TableState> basis,
            Facts facts) {
        this.space = space;
        this.versions = versions;
        this.rows = rows;
        this.uncorrected = uncorrected;
        this.basis = basis;
        this.facts = facts;
        rows.files().forEach(files::add);
        basis.values().forEach(table -> table.files().forEach(files::add));
        versions.borrow(files);
    }

    public TableData data() {
        return rows;
    }

    /** The rows as they were last computed, merged or loaded. They serve for estimates, which corrections should not upset. */
    public TableData uncorrected() {
        return uncorrected;
    }

    public Facts facts() {
        return facts;
    }

    /** A table as the rows reflect it. One that was read back from a file may have no indexes. */
    public TableData basis(long tableId) {
        return Objects.requireNonNull(basis.get(tableId));
    }

    /** Whether the basis has the indexes that its tables have in a snapshot. */
    public boolean hasIndexesOf(Snapshot snapshot) {
        return basis.values().stream()
                .allMatch(table -> table.indexes()
                        .keySet()
                        .containsAll(stateIn(snapshot, table.id()).indexes().keySet()));
    }

    /** Whether a snapshot has the very tables of the basis. */
    public boolean isBasedOn(Snapshot snapshot) {
        for (TableState table : basis.values()) {
            if (!table.equals(snapshot.data(table.id()))) {
                return false;
            }
        }
        return true;
    }

    public RowChanges changesIn(Snapshot snapshot, long tableId) {
        return new RowChanges(space, (TableState) basis(tableId), stateIn(snapshot, tableId));
    }

    static TableState stateIn(Snapshot snapshot, long tableId) {
        return (TableState) snapshot.data(tableId);
    }

    /** The size of the files and of the rows that are in memory. */
    public long bytes() {
        return rows.parts().all().stream()
                .mapToLong(part ->
                        part.rows() instanceof TailRows tail ? tail.bytes() : ((Extent) part.rows()).fileBytes())
                .sum();
    }

    /** The same version, for a user of it to close once more. */
    public RollupRows again() {
        users.incrementAndGet();
        return this;
    }

    /** Adds a user, unless the last one has left. */
    public boolean tryUse() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            versions.giveBack(files);
        }
    }
}
