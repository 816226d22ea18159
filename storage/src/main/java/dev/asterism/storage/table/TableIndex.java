package dev.asterism.storage.table;

import dev.asterism.storage.block.Span;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.index.Piece;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.snapshot.KeyCursor;
import dev.asterism.storage.snapshot.KeyIndex;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One index of one version of a table: its runs, the tails' hash tables, and the markers that say what is dead. */
public final class TableIndex implements KeyIndex {
    private final TableState table;
    private final List<Integer> columnIds;
    private final List<Run> runs;
    private final List<DataType> types;
    private final boolean plain;
    private final Map<Integer, List<TailKeys>> tailsByPrefix = new ConcurrentHashMap<>();

    private record TailKeys(Part part, List<FlatVector> keys, HashIndex index) {}

    TableIndex(TableState table, List<Integer> columnIds, List<Run> runs) {
        this.table = table;
        this.columnIds = columnIds;
        this.runs = runs;
        this.types = table.types(columnIds);
        this.plain = types.stream().allMatch(KeyForm::isPlain);
    }

    public TableIndex without(List<Run> excluded) {
        return new TableIndex(
                table,
                columnIds,
                runs.stream().filter(run -> !excluded.contains(run)).toList());
    }

    List<Run> runs() {
        return runs;
    }

    public boolean isEmpty() {
        return runs.isEmpty() && tails(columnIds.size()).isEmpty();
    }

    @Override
    public void find(List<FlatVector> values, Matches matches) {
        List<FlatVector> probes = keysOf(values);
        for (int row = 0; row < probes.get(0).size(); row++) {
            int probe = row;
            find(probes, probe, rowId -> matches.accept(probe, rowId));
        }
    }

    /** Values of the leading columns, as the index holds them. */
    public List<FlatVector> keysOf(List<FlatVector> values) {
        return plain ? values : KeyForm.keys(types, values);
    }

    /** A range of values as one of keys. */
    KeyRange keysOf(KeyRange range) {
        if (plain) {
            return range;
        }
        int[] probe = {range.probe()};
        List<FlatVector> prefix =
                range.prefix().stream().map(column -> column.gather(probe, 1)).toList();
        UnaryOperator<FlatVector> key =
                bound -> KeyForm.of(types.get(prefix.size())).keys(bound);
        return new KeyRange(
                keysOf(prefix),
                0,
                range.low() == null ? null : key.apply(range.low()),
                range.high() == null ? null : key.apply(range.high()));
    }

    /** How many live rows match one probe, which is made of keys. */
    public int count(List<FlatVector> probes, int probe) {
        int[] count = {0};
        find(probes, probe, rowId -> count[0]++);
        return count[0];
    }

    private void find(List<FlatVector> probes, int probe, LongConsumer rowIds) {
        if (HashIndex.hasNull(probes, probe)) {
            return;
        }
        search(
                KeyRange.startingWith(probes, probe),
                (piece, entries) -> {
                    for (int entry = entries.from(); entry < entries.to(); entry++) {
                        long rowId = piece.rowId(entry);
                        if (table.parts().isLive(rowId)) {
                            rowIds.accept(rowId);
                        }
                    }
                },
                rowIds);
    }

    @Override
    public KeyCursor cursor() {
        return new IndexCursor(this, table.parts());
    }

    /** Reports where a range lies in the runs, and then the id of each live row of a tail that is in it. */
    void search(KeyRange range, BiConsumer<Piece, Span> entries, LongConsumer tailRows) {
        for (Run run : runs) {
            run.search(range, entries);
        }
        int prefixLength = range.prefix().size();
        List<TailKeys> tails = tails(range.columns());
        for (int place = 0; place < tails.size(); place++) {
            TailKeys tail = tails.get(place);
            IntConsumer candidates = position -> {
                if (!tail.part().deleted().contains(position)
                        && (prefixLength == range.columns()
                                || isWithinBounds(tail.keys().get(prefixLength), position, range))) {
                    tailRows.accept(tail.part().rows().rowId(position));
                }
            };
            if (prefixLength == 0) {
                IntStream.range(0, tail.part().rows().rowCount()).forEach(candidates);
            } else {
                TailKeys byPrefix = tails(prefixLength).get(place);
                byPrefix.index().find(byPrefix.keys(), range.prefix(), range.probe(), candidates);
            }
        }
    }

    private static boolean isWithinBounds(FlatVector values, int row, KeyRange range) {
        FlatVector low = range.low();
        FlatVector high = range.high();
        return !values.isNull(row)
                && (low == null || values.compare(row, low, 0) >= 0)
                && (high == null || values.compare(row, high, 0) <= 0);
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
                prefix.forEach(column -> keys.add(rows.keys(column)));
                tails.add(new TailKeys(part, keys, rows.tail().index(prefix)));
            }
        }
        return tails;
    }
}
