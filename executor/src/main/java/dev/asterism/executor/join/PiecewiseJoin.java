package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.spill.Steps;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Joins build rows that no hash can divide, such as those of one key: as many as fit are indexed, and all the probe rows
 * pass them; then the next. Where the answer depends on whether a probe row ever matched, a bit for each remembers it,
 * and a last pass gives those rows.
 */
final class PiecewiseJoin {
    /** A first guess at how much larger than its rows a table is. */
    private static final int TABLE_OVERHEAD = 4;

    private final JoinShape shape;
    private final JoinKind kind;

    /** The join with one piece. */
    private final JoinShape pass;

    private final RowStore probe;
    private final List<Supplier<Batch>> chunks = new ArrayList<>();
    private final Steps steps;
    private final Run run;
    private final Reservation memory;
    private final long[] matched;
    private final long[] unknown;
    private int nextChunk;
    private int pieceChunks;
    private long unmatchedCount;

    PiecewiseJoin(JoinShape shape, RowStore probe, List<RowStore> build, Steps steps, Run run) {
        this.shape = shape;
        this.probe = probe;
        this.steps = steps;
        this.run = run;
        kind = shape.kind();
        pass = switch (kind) {
            case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> shape;
            case LEFT -> shape.withRowNumbers(JoinKind.INNER);
            case FULL -> shape.withRowNumbers(JoinKind.RIGHT);
            case SEMI, ANTI, EXISTS -> shape.withRowNumbers(JoinKind.EXISTS);
            case MARK -> shape.withRowNumbers(JoinKind.MARK);
        };
        long chunkBytes = 1;
        for (RowStore store : build) {
            IntStream.range(0, store.chunkCount()).forEach(chunk -> chunks.add(() -> store.read(chunk)));
            chunkBytes = Math.max(chunkBytes, store.largestChunkBytes());
        }
        memory = run.reserve(shape.owner());
        steps.onClose(memory::close);
        unmatchedCount = probe.rowCount();
        matched = bitmap(remembersMatches() ? unmatchedCount : 0);
        unknown = bitmap(kind == JoinKind.MARK ? unmatchedCount : 0);
        long fitting = run.forcesSpill() ? 1 : memory.room() / TABLE_OVERHEAD / chunkBytes;
        pieceChunks = (int) Math.max(1, Math.min(chunks.size(), fitting));
    }

    /** Adds the steps that give the join's rows, and at their end close the probe rows and run {@code release}. */
    OperatorFactory start(Runnable release) {
        return steps.insert(List.of(this::joinNextPiece, this::lastPass, () -> {
            probe.close();
            memory.close();
            release.run();
            return BatchesFactory.empty();
        }));
    }

    private boolean remembersMatches() {
        return pass.probeTypes().size() > shape.probeTypes().size();
    }

    private boolean onlyAsksForAMatch() {
        return remembersMatches() && !kind.padsProbeRows();
    }

    private long[] bitmap(long bits) {
        long words = (bits + Long.SIZE - 1) / Long.SIZE;
        memory.grow(Long.BYTES * words);
        return new long[Math.toIntExact(words)];
    }

    private OperatorFactory joinNextPiece() {
        if (nextChunk == chunks.size() || (onlyAsksForAMatch() && unmatchedCount == 0)) {
            return BatchesFactory.empty();
        }
        steps.insert(List.of(this::joinNextPiece));
        JoinTable table = nextTable();
        if (!remembersMatches()) {
            return pass.join(table, probe.scan(), run);
        }
        OperatorFactory joined = pass.join(table, probeRows(this::candidates), run);
        return new MappingFactory(joined, () -> this::remember, channel -> -1);
    }

    private JoinTable nextTable() {
        int first = nextChunk;
        while (true) {
            int count = Math.min(pieceChunks, chunks.size() - first);
            OperatorFactory piece =
                    new BatchesFactory(count, chunk -> chunks.get(first + chunk).get(), () -> {});
            JoinTable table =
                    count == 1 ? pass.table(piece, run.reserve(shape.owner()), run) : pass.tryTable(piece, run);
            if (table != null) {
                nextChunk += count;
                return table;
            }
            pieceChunks = count / 2;
        }
    }

    private interface ChunkMapping {
        Batch apply(Batch rows, long firstRow);
    }

    private OperatorFactory probeRows(ChunkMapping mapping) {
        return new BatchesFactory(
                probe.chunkCount(), chunk -> mapping.apply(probe.read(chunk), probe.firstRow(chunk)), () -> {});
    }

    private Batch candidates(Batch rows, long firstRow) {
        Batch numbered = JoinShape.numbered(rows, firstRow);
        return onlyAsksForAMatch() ? withMatch(false, numbered, firstRow) : numbered;
    }

    private synchronized Batch withMatch(boolean wanted, Batch rows, long firstRow) {
        int[] kept = IntStream.range(0, rows.rowCount())
                .filter(row -> isSet(matched, firstRow + row) == wanted)
                .toArray();
        return rows.select(kept, kept.length);
    }

    private Batch remember(Batch joined) {
        int width = shape.probeTypes().size();
        LongVector numbers = (LongVector) joined.flatColumn(width);
        LongVector marks = onlyAsksForAMatch() ? (LongVector) joined.flatColumn(width + 1) : null;
        synchronized (this) {
            for (int row = 0; row < joined.rowCount(); row++) {
                long number = numbers.values()[row];
                if (marks != null && marks.isNull(row)) {
                    set(unknown, number);
                } else if (!numbers.isNull(row) && (marks == null || marks.values()[row] != 0)) {
                    unmatchedCount -= isSet(matched, number) ? 0 : 1;
                    set(matched, number);
                }
            }
        }
        return marks == null ? shape.withoutNumbers(joined) : Batch.empty();
    }

    private OperatorFactory lastPass() {
        return switch (kind) {
            case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> BatchesFactory.empty();
            case SEMI, ANTI -> probeRows((rows, first) -> withMatch(kind == JoinKind.SEMI, rows, first));
            case MARK, EXISTS -> probeRows(this::marked);
            case LEFT, FULL ->
                probeRows((rows, first) -> {
                    Batch unmatched = withMatch(false, rows, first);
                    return unmatched.beside(BuildRows.nulls(shape.buildTypes(), unmatched.rowCount()));
                });
        };
    }

    private Batch marked(Batch rows, long firstRow) {
        VectorBuilder marks = new VectorBuilder(Layout.LONG, rows.rowCount());
        for (long number = firstRow; number < firstRow + rows.rowCount(); number++) {
            if (kind == JoinKind.MARK && !isSet(matched, number) && isSet(unknown, number)) {
                marks.appendNull();
            } else {
                marks.appendLong(isSet(matched, number) ? 1 : 0);
            }
        }
        return rows.beside(Batch.of(rows.rowCount(), marks.build()));
    }

    private static boolean isSet(long[] bitmap, long bit) {
        return (bitmap[(int) (bit >>> 6)] & (1L << bit)) != 0;
    }

    private static void set(long[] bitmap, long bit) {
        bitmap[(int) (bit >>> 6)] |= 1L << bit;
    }
}
