package dev.asterism.storage.compaction;

import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.Version;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives back room on a disk that is full, or nearly. An ordinary pass writes all its new files before an old one goes. This
 * first lets go of what needs no new file, and then rewrites one part at a time, starting with the one that needs least.
 */
final class Reclaimer {
    /** Unasked, a part is rewritten once this share of its rows is deleted. */
    private static final int DELETED_SHARE = 8;
    /** A shorter log is not worth a checkpoint. */
    private static final long LEAST_LOG_BYTES = 64 << 10;

    private final ExtentSpace space;
    private final Committer committer;
    private final LongPredicate tableIds;
    private final Effort effort;
    private final Runnable checkCancelled;

    private record Candidate(long tableId, long partId, long liveBytes) {}

    Reclaimer(ExtentSpace space, Committer committer, LongPredicate tableIds, Effort effort, Runnable checkCancelled) {
        this.space = space;
        this.committer = committer;
        this.tableIds = tableIds;
        this.effort = effort;
        this.checkCancelled = checkCancelled;
    }

    /** Does as much as there is room for. */
    void run() {
        List<Candidate> candidates = new ArrayList<>();
        Set<Long> shrunk = new LinkedHashSet<>();
        step((state, scratch) -> dropDeadParts(state, candidates, shrunk, scratch), true);
        if (candidates.isEmpty() && shrunk.isEmpty()) {
            return;
        }
        candidates.sort(Comparator.comparingLong(Candidate::liveBytes));
        committer.diskReserve().lendSpare(() -> {
            for (Candidate candidate : candidates) {
                if (candidate.liveBytes() > space.folder().usableBytes()
                        || !step(
                                (state, scratch) ->
                                        rewrite(state.find(candidate.tableId()), candidate.partId(), scratch),
                                false)) {
                    break;
                }
                shrunk.add(candidate.tableId());
            }
            for (long tableId : shrunk) {
                step((state, scratch) -> dropDeadEntries(state.find(tableId), scratch), false);
            }
        });
    }

    /** Publishes some rewrites and lets go of the version that they replace. Returns false if they found no room. */
    private boolean step(BiFunction<DatabaseState, Scratch, List<TableRewrite>> work, boolean dropsUnused) {
        checkCancelled.run();
        Version version = committer.pinLatest(this::freezeTails);
        try (Scratch scratch = new Scratch(space, checkCancelled)) {
            List<TableRewrite> rewrites = work.apply(version.state(), scratch);
            if (!rewrites.isEmpty() || (dropsUnused && hasUnusedBytes(version.state()))) {
                TableRewrite.publish(rewrites, committer, scratch);
            }
            return true;
        } catch (AsterismException e) {
            if (e.state() != SqlState.DISK_FULL) {
                throw e;
            }
            return false;
        } finally {
            committer.versions().unpin(version);
        }
    }

    /** Whether a checkpoint alone would give back room: of dropped files, or of dropped tails in the log or the manifest. */
    private boolean hasUnusedBytes(DatabaseState state) {
        return committer.versions().hasUnusedFiles()
                || committer.journal().logBytes() >= LEAST_LOG_BYTES
                || committer.journal().holdsDroppedTails(state);
    }

    private Stream<TableState> tables(DatabaseState state) {
        return state.tables().stream().filter(table -> tableIds.test(table.id()));
    }

    private boolean isWorthRewriting(Part part) {
        int deleted = part.deleted().count();
        return deleted > 0 && (effort == Effort.VACUUM || deleted >= part.rows().rowCount() / DELETED_SHARE);
    }

    private void freezeTails(DatabaseState state) {
        tables(state).flatMap(table -> table.parts().all().stream()).forEach(part -> {
            if (part.rows() instanceof TailRows rows && isWorthRewriting(part)) {
                rows.tail().freeze();
            }
        });
    }

    private List<TableRewrite> dropDeadParts(
            DatabaseState state, List<Candidate> candidates, Set<Long> shrunk, Scratch scratch) {
        List<TableRewrite> rewrites = new ArrayList<>();
        tables(state).forEach(table -> {
            List<List<Part>> dead = new ArrayList<>();
            for (Part part : table.parts().all()) {
                if (isWorthRewriting(part) && part.liveCount() == 0) {
                    dead.add(List.of(part));
                } else if (isWorthRewriting(part)) {
                    long bytes = part.rows() instanceof Extent extent ? extent.fileBytes() : 0;
                    candidates.add(new Candidate(
                            table.id(),
                            part.id(),
                            bytes * part.liveCount() / part.rows().rowCount()));
                }
            }
            if (!dead.isEmpty()) {
                rewrites.add(TableRewrite.of(table, dead, scratch));
                shrunk.add(table.id());
            }
        });
        return rewrites;
    }

    private static List<TableRewrite> rewrite(@Nullable TableState table, long partId, Scratch scratch) {
        Part part = table == null ? null : table.parts().find(partId);
        return table == null || part == null
                ? List.of()
                : List.of(TableRewrite.of(table, List.of(List.of(part)), scratch));
    }

    private List<TableRewrite> dropDeadEntries(@Nullable TableState table, Scratch scratch) {
        return table == null
                ? List.of()
                : TableRewrite.of(table, List.of(), scratch).mergingRuns(effort, scratch).stream()
                        .toList();
    }
}
