package dev.asterism.storage.table;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.index.Piece;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.snapshot.ColumnStatistics;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a table. Every change makes another, which shares what did not change. */
public final class TableState implements TableData {
    private final TableDefinition definition;
    private final PartList parts;
    /** The runs of each index, by its columns. Keys on the same columns share one. Tails are in no run. */
    private final Map<List<Integer>, List<Run>> indexes;

    private final long epoch;
    private final long writes;
    private final long rowCount;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    private final Map<List<Integer>, TableIndex> searchers = new ConcurrentHashMap<>();

    /** Receives up to a block of rows. */
    public interface RowConsumer {
        void accept(List<FlatVector> columns, long[] rowIds);
    }

    private TableState(
            TableDefinition definition,
            PartList parts,
            Map<List<Integer>, List<Run>> indexes,
            long epoch,
            long writes) {
        this.definition = definition;
        this.parts = parts;
        this.indexes = indexes;
        this.epoch = epoch;
        this.writes = writes;
        long live = 0;
        for (Part part : parts.all()) {
            live += part.liveCount();
        }
        this.rowCount = live;
    }

    public static TableState empty(TableDefinition definition) {
        return new TableState(definition, PartList.EMPTY, Map.of(), 0, 0).withDefinition(definition);
    }

    public TableDefinition definition() {
        return definition;
    }

    public long id() {
        return definition.id();
    }

    public PartList parts() {
        return parts;
    }

    public Map<List<Integer>, List<Run>> indexes() {
        return Collections.unmodifiableMap(indexes);
    }

    public List<Run> runs(List<Integer> columnIds) {
        return indexes.getOrDefault(columnIds, List.of());
    }

    /** How often all the rows were replaced since the store opened. */
    public long epoch() {
        return epoch;
    }

    /** How many commits changed rows since the store opened. Compaction does not count. */
    public long writes() {
        return writes;
    }

    public List<Integer> columnIds() {
        return definition.columns().stream().map(ColumnDefinition::id).toList();
    }

    public List<DataType> types(List<Integer> columnIds) {
        return columnIds.stream().map(id -> definition.column(id).type()).toList();
    }

    /** The extents and index files. */
    public Stream<Extent> files() {
        return Stream.concat(
                parts.all().stream().filter(part -> !part.isTail()).map(part -> (Extent) part.rows()),
                indexes.values().stream()
                        .flatMap(List::stream)
                        .flatMap(run -> run.pieces().stream())
                        .filter(piece -> !piece.isInPlace())
                        .map(Piece::file));
    }

    /** The same rows under another definition. An index that is new has no runs yet. */
    public TableState withDefinition(TableDefinition changed) {
        Map<List<Integer>, List<Run>> wanted = new LinkedHashMap<>();
        for (KeyDefinition key : changed.keys()) {
            if (key.isIndexed()) {
                wanted.put(key.columnIds(), runs(key.columnIds()));
            }
        }
        return new TableState(changed, parts, wanted, epoch, writes);
    }

    public TableState cleared() {
        return new TableState(definition, PartList.EMPTY, Map.of(), epoch + 1, writes).withDefinition(definition);
    }

    public TableState written() {
        return new TableState(definition, parts, indexes, epoch, writes + 1);
    }

    public TableState withParts(PartList changed) {
        return new TableState(definition, changed, indexes, epoch, writes);
    }

    public TableState withDeleted(Map<Long, RowMask> masks) {
        return masks.isEmpty() ? this : withParts(parts.withDeleted(masks));
    }

    /** Sets an index's runs, leaving out the pieces that were extents which the table no longer has. */
    public TableState withRuns(List<Integer> columnIds, List<Run> runs) {
        Map<List<Integer>, List<Run>> changed = new LinkedHashMap<>(indexes);
        changed.put(columnIds, Run.within(runs, id -> parts.find(id) != null));
        return new TableState(definition, parts, changed, epoch, writes);
    }

    public TableState plusRuns(List<Integer> columnIds, List<Run> added) {
        return withRuns(
                columnIds,
                Stream.concat(runs(columnIds).stream(), added.stream()).toList());
    }

    /** About how much heap one of this table's tails takes, with its hash tables. */
    public long heapBytes(TailRows tail) {
        return tail.heapBytes() + indexes.size() * HashIndex.heapBytes(tail.rowCount());
    }

    /** The last part, if it is a tail of that kind that can take more rows. */
    public @Nullable TailRows openTail(boolean committed) {
        Part last = parts.last();
        return last != null
                        && last.rows() instanceof TailRows rows
                        && rows.tail().accepts(columnIds(), committed)
                        // The log does not have the rows of a commit that failed, so it would give later ones other
                        // positions.
                        && (!committed || rows.abandonedRows() == 0)
                ? rows
                : null;
    }

    /** Appends rows to the last part if it has that id, or else to a new tail with that id. */
    public TableState withTailRows(
            long tailId, boolean committed, List<Integer> columnIds, List<Slice> slices, int blockRows) {
        Part last = parts.last();
        if (last == null || last.id() != tailId) {
            Tail tail = new Tail(tailId, committed, columnIds, tailTypes(columnIds, slices.get(0)), blockRows);
            return withParts(parts.plus(List.of(Part.of(tail.append(slices)))));
        }
        TailRows rows = (TailRows) last.rows();
        // Rows past our own were rolled back. A snapshot may still be reading them, so they stay, marked as deleted.
        RowMask.Builder abandoned = new RowMask.Builder(rows.blockRows());
        for (int position = rows.rowCount(); position < rows.tail().size(); position++) {
            abandoned.add(position);
        }
        return withParts(
                parts.with(new Part(rows.tail().append(slices), last.deleted().union(abandoned.build()))));
    }

    /** A column that was dropped meanwhile is never read, so any type of its layout will do. */
    private List<DataType> tailTypes(List<Integer> columnIds, Slice sample) {
        return IntStream.range(0, columnIds.size())
                .mapToObj(place -> definition.position(columnIds.get(place)) >= 0
                        ? definition.column(columnIds.get(place)).type()
                        : switch (sample.columns().get(place).layout()) {
                            case LONG -> DataType.BIGINT;
                            case DOUBLE -> DataType.DOUBLE;
                            case WIDE -> DataType.UUID;
                            case BYTES -> DataType.VARBINARY;
                        })
                .toList();
    }

    StoredColumn column(Part part, int columnId) {
        StoredColumn stored = part.rows().column(columnId);
        if (stored != null) {
            return stored;
        }
        ColumnDefinition column = definition.column(columnId);
        return new FilledColumn(part.rows(), column.type(), Values.single(column.type(), column.fillValue()));
    }

    /** Reads some columns of some rows, in order. A block with no selected row is not touched. */
    public void read(List<RowSelection> selections, List<Integer> columnIds, Scratch scratch, RowConsumer consumer) {
        // A tail, or an extent from a larger heap, may have blocks that are too long to hold for every column.
        int mostRows = scratch.space().blockRowsFor(columnIds.size());
        for (RowSelection selection : selections) {
            Part part = parts.get(selection.partId());
            for (int block = selection.from() / part.rows().blockRows();
                    block < part.rows().blockCount();
                    block++) {
                int[] rows = selection.rowsOf(part, block);
                for (int from = 0; from < rows.length; from += mostRows) {
                    scratch.checkCancelled();
                    read(
                            part,
                            block,
                            Arrays.copyOfRange(rows, from, Math.min(rows.length, from + mostRows)),
                            columnIds,
                            consumer);
                }
            }
        }
    }

    private void read(Part part, int block, int[] rows, List<Integer> columnIds, RowConsumer consumer) {
        List<FlatVector> columns = new ArrayList<>(columnIds.size());
        for (int columnId : columnIds) {
            columns.add(column(part, columnId).gather(block, rows, rows.length));
        }
        long first = part.rows().rowId(block * part.rows().blockRows());
        long[] rowIds = new long[rows.length];
        Arrays.setAll(rowIds, i -> first + rows[i]);
        consumer.accept(columns, rowIds);
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public List<Segment> segments() {
        List<Segment> segments = new ArrayList<>();
        for (Part part : parts.all()) {
            if (part.liveCount() > 0) {
                segments.add(new PartSegment(this, part));
            }
        }
        return segments;
    }

    @Override
    public ColumnStatistics statistics(int columnId) {
        return statistics.computeIfAbsent(columnId, id -> StatisticsCollector.collect(this, id));
    }

    @Override
    public TableIndex index(KeyDefinition key) {
        return index(key.columnIds());
    }

    public TableIndex index(List<Integer> columnIds) {
        if (!indexes.containsKey(columnIds)) {
            throw new IllegalArgumentException("no index on columns %s of %s".formatted(columnIds, definition.name()));
        }
        TableIndex known = searchers.get(columnIds);
        return known != null
                ? known
                : searchers.computeIfAbsent(columnIds, ids -> new TableIndex(this, ids, runs(ids)));
    }

    @Override
    public FlatVector fetch(int columnId, long[] rowIds, int count) {
        return ScatteredRows.fetch(this, columnId, rowIds, count);
    }

    @Override
    public FlatVector[] fetchRow(int[] columnIds, long rowId) {
        return ScatteredRows.fetchRow(this, columnIds, rowId);
    }
}
