package dev.asterism.storage.table;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.snapshot.KeyIndex;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** One index of one version of a table: its runs, the tails' hash tables, and the markers that say what is dead. */
public final class TableIndex implements KeyIndex {
    private final TableState table;
    private final List<Integer> columnIds;
    private final List<Run> runs;
    private final Map<Integer, List<TailKeys>> tailsByPrefix = new ConcurrentHashMap<>();

    private record TailKeys(Part part, List<FlatVector> keys, HashIndex index) {}

    TableIndex(TableState table, List<Integer> columnIds, List<Run> runs) {
        this.table = table;
        this.columnIds = columnIds;
        this.runs = runs;
    }

    public TableIndex without(List<Run> excluded) {
        return new TableIndex(
                table,
                columnIds,
                runs.stream().filter(run -> !excluded.contains(run)).toList());
    }

    public boolean isEmpty() {
        return runs.isEmpty() && tails(columnIds.size()).isEmpty();
    }

    @Override
    public void find(List<FlatVector> probes, Matches matches) {
        for (int row = 0; row < probes.get(0).size(); row++) {
            int probe = row;
            find(probes, probe, rowId -> matches.accept(probe, rowId));
        }
    }

    /** How many live rows match one probe. */
    public int count(List<FlatVector> probes, int probe) {
        int[] count = {0};
        find(probes, probe, rowId -> count[0]++);
        return count[0];
    }

    private void find(List<FlatVector> probes, int probe, LongConsumer rowIds) {
        if (HashIndex.hasNull(probes, probe)) {
            return;
        }
        for (Run run : runs) {
            run.find(probes, probe, rowId -> {
                if (table.parts().isLive(rowId)) {
                    rowIds.accept(rowId);
                }
            });
        }
        for (TailKeys tail : tails(probes.size())) {
            tail.index().find(tail.keys(), probes, probe, position -> {
                if (!tail.part().deleted().contains(position)) {
                    rowIds.accept(tail.part().rows().rowId(position));
                }
            });
        }
    }

    private List<TailKeys> tails(int prefixLength) {
        List<TailKeys> known = tailsByPrefix.get(prefixLength);
        return known != null ? known : tailsByPrefix.computeIfAbsent(prefixLength, this::findTails);
    }

    private List<TailKeys> findTails(int prefixLength) {
        List<ColumnDefinition> prefix = columnIds.subList(0, prefixLength).stream()
                .map(table.definition()::column)
                .toList();
        List<TailKeys> tails = new ArrayList<>();
        for (Part part : table.parts().all()) {
            if (part.rows() instanceof TailRows rows && part.liveCount() > 0) {
                List<FlatVector> keys = new ArrayList<>(prefixLength);
                prefix.forEach(column -> keys.add(rows.vector(column)));
                tails.add(new TailKeys(part, keys, rows.tail().index(prefix)));
            }
        }
        return tails;
    }
}
