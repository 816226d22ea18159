package dev.asterism.storage.compaction;

import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.PositionMap;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.Reordering;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.Piece;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.index.RunWriter;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.PartList;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.TableFiles;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** New extents and runs for one table, written from a pinned version while commits go on. */
final class TableRewrite {
    private final TableState before;
    private final List<Merge> merges;
    private final TableState after;

    private record Merge(List<Part> sources, List<Part> extents, Reordering reordering) {}

    private TableRewrite(TableState before, List<Merge> merges, TableState after) {
        this.before = before;
        this.merges = merges;
        this.after = after;
    }

    /** Empty when there is nothing to do. */
    static Optional<TableRewrite> prepare(TableState table, Effort effort, Scratch scratch) {
        return of(table, CompactionPlan.groups(table, effort, scratch.space()), scratch)
                .mergingRuns(effort, scratch);
    }

    /** Seals each frozen tail by itself, which reads none of the table's files. */
    static Optional<TableRewrite> sealingTails(TableState table, Scratch scratch) {
        List<List<Part>> tails = table.parts().all().stream()
                .filter(part ->
                        part.rows() instanceof TailRows rows && rows.tail().isFrozen())
                .map(List::of)
                .toList();
        return tails.isEmpty() ? Optional.empty() : Optional.of(of(table, tails, scratch));
    }

    /** Rewrites each group of parts as few extents, and merges no runs. */
    static TableRewrite of(TableState table, List<List<Part>> groups, Scratch scratch) {
        List<Merge> merges = new ArrayList<>();
        List<Part> extents = new ArrayList<>();
        PartList parts = table.parts();
        for (List<Part> sources : groups) {
            Reordering reordering = new Reordering();
            Merge merge = new Merge(sources, TableFiles.rewrite(table, sources, reordering, scratch), reordering);
            merges.add(merge);
            extents.addAll(merge.extents());
            parts = parts.replace(sources, merge.extents());
        }
        return new TableRewrite(table, merges, TableFiles.indexAll(table.withParts(parts), extents, scratch));
    }

    /** Empty when that still leaves the table as it was. */
    Optional<TableRewrite> mergingRuns(Effort effort, Scratch scratch) {
        TableState merged = after;
        boolean changed = !merges.isEmpty();
        for (List<Integer> columnIds : before.indexes().keySet()) {
            merged = merged.withRuns(columnIds, mergeRuns(merged, columnIds, effort, scratch));
            changed |= !Set.copyOf(merged.runs(columnIds)).equals(Set.copyOf(before.runs(columnIds)));
        }
        return changed ? Optional.of(new TableRewrite(before, merges, merged)) : Optional.empty();
    }

    /** The heap that remembers where sorting put each row. */
    long reorderingBytes() {
        return merges.stream()
                .mapToLong(merge -> merge.reordering().retainedBytes())
                .sum();
    }

    /** Syncs the files of some rewrites, and makes them the tables' with a checkpoint. */
    static void publish(List<TableRewrite> rewrites, Committer committer, Scratch scratch) {
        scratch.madeAmong(rewrites.stream()
                        .flatMap(rewrite -> rewrite.after.files())
                        .collect(Collectors.toSet()))
                .forEach(Extent::sync);
        committer.checkpoint(
                (latest, maps) -> {
                    DatabaseState state = latest;
                    for (TableRewrite rewrite : rewrites) {
                        state = rewrite.applyTo(state, maps);
                    }
                    return state;
                },
                scratch);
    }

    private static List<Run> mergeRuns(TableState table, List<Integer> columnIds, Effort effort, Scratch scratch) {
        List<Run> runs = table.runs(columnIds);
        long entries = runs.stream().mapToLong(Run::size).sum();
        long rows = table.parts().all().stream()
                .filter(part -> !part.isTail())
                .mapToLong(part -> part.rows().rowCount())
                .sum();
        RunWriter writer = new RunWriter(table.types(columnIds), scratch);
        if (entries <= (effort == Effort.VACUUM ? rows : 2 * rows)) {
            return writer.tidy(runs, table.parts()::isLive);
        }
        // Many entries are of extents that are gone. Those can only be in index files.
        Map<Boolean, List<Run>> inPlace = runs.stream()
                .collect(Collectors.partitioningBy(run -> run.pieces().stream().allMatch(Piece::isInPlace)));
        List<Run> kept = new ArrayList<>(inPlace.getOrDefault(true, List.of()));
        kept.addAll(writer.merge(inPlace.getOrDefault(false, List.of()), table.parts()::isLive));
        return writer.tidy(kept, table.parts()::isLive);
    }

    /** Applies this to the latest state, with the deletes committed meanwhile. After DDL on the table it does nothing. */
    private DatabaseState applyTo(DatabaseState state, Map<Long, PositionMap> maps) {
        TableState latest = state.find(before.id());
        if (latest == null || !isContinuedBy(latest)) {
            return state;
        }
        PartList parts = latest.parts();
        for (Merge merge : merges) {
            Map<Long, RowMask> deletedMeanwhile = new HashMap<>();
            PositionMap.of(merge.sources(), merge.extents(), merge.reordering()).forEach((id, map) -> {
                map.carry(latest.parts().get(id).deleted().minus(map.dropped()), deletedMeanwhile);
                maps.put(id, map);
            });
            parts = parts.replace(merge.sources(), merge.extents()).withDeleted(deletedMeanwhile);
        }
        TableState table = latest.withParts(parts);
        for (List<Integer> columnIds : latest.indexes().keySet()) {
            List<Run> addedMeanwhile = new ArrayList<>(latest.runs(columnIds));
            addedMeanwhile.removeAll(before.runs(columnIds));
            table = table.withRuns(columnIds, after.runs(columnIds)).plusRuns(columnIds, addedMeanwhile);
        }
        return state.with(table);
    }

    private boolean isContinuedBy(TableState latest) {
        return latest.epoch() == before.epoch()
                && latest.definition().equals(before.definition())
                && before.indexes().entrySet().stream()
                        .allMatch(index -> latest.runs(index.getKey()).containsAll(index.getValue()));
    }
}
