package dev.asterism.storage.extent;

import dev.asterism.storage.parallel.Crew;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Holds the rows of one extent until they can be put in the order of some of their columns. */
final class SortBuffer {
    /** Every writer of a sorted table has a buffer, so each takes only a small share of the heap. */
    private static final long MAX_BYTES =
            Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 16);

    private final List<DataType> types;
    private final List<Integer> keyPositions;
    private final Executor helpers;
    private final BufferMemory memory;
    /** By column, so that each can let go of its pieces once it is sorted. */
    private final List<List<Piece>> pieces = new ArrayList<>();

    private int rows;
    private long bytes;

    private record Piece(FlatVector values, int from, int count) {}

    SortBuffer(List<DataType> types, List<Integer> keyPositions, Executor helpers, BufferMemory memory) {
        this.types = types;
        this.keyPositions = keyPositions;
        this.helpers = helpers;
        this.memory = memory;
        types.forEach(type -> pieces.add(new ArrayList<>()));
    }

    int rows() {
        return rows;
    }

    boolean isFull() {
        return bytes >= MAX_BYTES || memory.isShortFor(bytes);
    }

    void add(Slice slice) {
        for (int column = 0; column < types.size(); column++) {
            pieces.get(column).add(new Piece(slice.columns().get(column), slice.from(), slice.count()));
        }
        rows += slice.count();
        bytes += slice.retainedBytes();
        memory.resize(bytes);
    }

    /** For when the rows that were drained have been written. */
    void giveBackMemory() {
        memory.resize(0);
    }

    /** Gives up the rows. Those that tie stay in the order in which they came. */
    List<FlatVector> drain(@Nullable Reordering reordering) {
        int[] arrivals = KeySorter.sort(keyPositions.stream()
                .map(column -> KeyForm.of(types.get(column)).keys(joined(column)))
                .toList());
        FlatVector[] sorted = new FlatVector[types.size()];
        Crew.run(helpers, Runtime.getRuntime().availableProcessors(), sorted.length, (lane, column) -> {
            FlatVector values = joined(column);
            pieces.get(column).clear();
            sorted[column] = values.gather(arrivals, arrivals.length);
        });
        rows = 0;
        bytes = 0;
        if (reordering != null) {
            reordering.add(arrivals);
        }
        return List.of(sorted);
    }

    private FlatVector joined(int column) {
        VectorBuilder builder = new VectorBuilder(types.get(column).layout(), rows);
        pieces.get(column).forEach(piece -> builder.appendRange(piece.values(), piece.from(), piece.count()));
        return builder.build();
    }
}
