package dev.asterism.storage.index;

import dev.asterism.storage.extent.BufferMemory;
import dev.asterism.storage.extent.ExtentWriter;
import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one index's runs: by sorting rows a bounded chunk at a time, and by merging runs. */
public final class RunWriter {
    private static final long CHUNK_BYTES = 8 << 20;

    /** A chunk takes about this many times its bytes, with its builders' spare room and the arrays that sort it. */
    private static final int SORTING_OVERHEAD = 3;

    private static final int MAX_MERGED_RUNS = 256;
    private static final int BATCH_ROWS = 2048;

    private final Scratch scratch;
    private final BufferMemory memory;
    private final int keyColumns;
    private final List<DataType> keyTypes;
    /** Those that hold the keys, then that of a row id. */
    private final List<DataType> types;

    private final List<Run> sorted = new ArrayList<>();
    private List<VectorBuilder> chunk;
    private long chunkBytes;

    public RunWriter(List<DataType> keyTypes, Scratch scratch) {
        this.scratch = scratch;
        this.memory = scratch.newBuffer();
        this.keyColumns = keyTypes.size();
        this.keyTypes = keyTypes;
        this.types = Stream.concat(keyTypes.stream().map(KeyForm::plainType), Stream.of(DataType.BIGINT))
                .toList();
        this.chunk = newBuilders();
    }

    /** Takes rows in any order. */
    public void add(List<FlatVector> values, long[] rowIds) {
        List<FlatVector> keys = KeyForm.keys(keyTypes, values);
        for (int key = 0; key < keyColumns; key++) {
            chunk.get(key).appendRange(keys.get(key), 0, rowIds.length);
        }
        chunk.get(keyColumns).appendAll(new LongVector(rowIds, rowIds.length, null));
        chunkBytes += new Slice(keys, 0, rowIds.length).bytes() + (long) Long.BYTES * rowIds.length;
        memory.resize(SORTING_OVERHEAD * chunkBytes);
        if (chunkBytes >= CHUNK_BYTES || memory.isPressing(chunkBytes)) {
            sortChunk();
        }
    }

    /** The rows that were added, as a run for each chunk. */
    public List<Run> finish() {
        sortChunk();
        return List.copyOf(sorted);
    }

    /**
     * The same live entries in few runs. Runs that follow one another are joined, which writes nothing. Then the
     * smallest are merged until each run is more than twice as large as all the smaller ones together.
     */
    public List<Run> tidy(List<Run> runs, LongPredicate isLive) {
        List<Run> bySize = join(runs);
        bySize.sort(Comparator.comparingLong(Run::size).reversed());
        long smaller = bySize.stream().mapToLong(Run::size).sum();
        for (int kept = 0; kept < bySize.size() - 1; kept++) {
            smaller -= bySize.get(kept).size();
            if (bySize.get(kept).size() <= 2 * smaller) {
                List<Run> merged = merge(bySize.subList(kept, bySize.size()), isLive);
                return Stream.concat(bySize.stream().limit(kept), merged.stream())
                        .toList();
            }
        }
        return List.copyOf(bySize);
    }

    /** The live entries as one run; none if there are none. */
    public List<Run> merge(List<Run> runs, LongPredicate isLive) {
        if (runs.size() > MAX_MERGED_RUNS) {
            List<Run> fewer = new ArrayList<>();
            for (int from = 0; from < runs.size(); from += MAX_MERGED_RUNS) {
                fewer.addAll(merge(runs.subList(from, Math.min(runs.size(), from + MAX_MERGED_RUNS)), isLive));
            }
            return merge(fewer, isLive);
        }
        ExtentWriter writer = newWriter();
        MergedEntries entries = new MergedEntries(runs, isLive, scratch);
        boolean more = entries.next();
        while (more) {
            List<VectorBuilder> batch = newBuilders();
            int count = 0;
            for (; more && count < BATCH_ROWS; more = entries.next(), count++) {
                for (int key = 0; key < keyColumns; key++) {
                    batch.get(key).append(entries.keys().get(key), entries.row());
                }
                batch.get(keyColumns).appendLong(entries.rowId());
            }
            writer.append(batch.stream().map(VectorBuilder::build).toList(), count);
        }
        return toRun(writer);
    }

    private static List<Run> join(List<Run> runs) {
        List<List<Run>> chains = new ArrayList<>();
        for (Run run : runs) {
            chains.stream()
                    .filter(chain -> chain.get(chain.size() - 1).precedes(run))
                    .findFirst()
                    .ifPresentOrElse(chain -> chain.add(run), () -> chains.add(new ArrayList<>(List.of(run))));
        }
        return chains.stream()
                .map(chain -> new Run(
                        chain.stream().flatMap(run -> run.pieces().stream()).toList()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void sortChunk() {
        List<FlatVector> columns = chunk.stream().map(VectorBuilder::build).toList();
        chunk = newBuilders();
        chunkBytes = 0;
        int[] order = KeySorter.sort(columns.subList(0, keyColumns));
        int indexed = order.length - Bitmaps.count(columns.get(0).nulls());
        ExtentWriter writer = newWriter();
        for (int from = 0; from < indexed; from += BATCH_ROWS) {
            int[] rows = Arrays.copyOfRange(order, from, Math.min(indexed, from + BATCH_ROWS));
            writer.append(
                    columns.stream()
                            .map(column -> column.gather(rows, rows.length))
                            .toList(),
                    rows.length);
        }
        sorted.addAll(toRun(writer));
        memory.resize(0);
    }

    private List<VectorBuilder> newBuilders() {
        return types.stream().map(type -> new VectorBuilder(type.layout(), 0)).toList();
    }

    private ExtentWriter newWriter() {
        return new ExtentWriter(
                scratch,
                FileKind.INDEX,
                IntStream.rangeClosed(0, keyColumns).boxed().toList(),
                types);
    }

    private List<Run> toRun(ExtentWriter writer) {
        List<Piece> pieces = writer.finish().stream()
                .map(file -> Piece.ofIndexFile(file, keyColumns))
                .toList();
        return pieces.isEmpty() ? List.of() : List.of(new Run(pieces));
    }
}
