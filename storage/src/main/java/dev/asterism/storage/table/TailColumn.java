package dev.asterism.storage.table;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.LongerBlocks;
import dev.asterism.storage.extent.BoundsBuilder;
import dev.asterism.storage.extent.DictionaryBuilder;
import dev.asterism.storage.extent.DistinctSketch;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The blocks, bounds and sketch of a tail's column, made when first asked for. Those of a whole block serve every later
 * version; those of the last block are kept for the newest reader, and carried over to new rows that fit them.
 */
final class TailColumn {
    /** Fewer values are sketched anew each time, since a sketch is larger than they are. */
    private static final int FEW_ROWS = 256;

    private final DataType type;
    private final int blockRows;
    /** The keys of the rows so far, unless the values are their own. */
    private final VectorBuilder keys;

    private final Map<Integer, Block> blocks = new ConcurrentHashMap<>();
    private @Nullable DistinctSketch sketch;
    private int sketchedRows;
    private volatile KnownBounds known;

    private record KnownBounds(BlockBounds bounds, int rows) {}

    TailColumn(DataType type, int blockRows) {
        this.type = type;
        this.keys = new VectorBuilder(type.layout(), 0);
        this.blockRows = blockRows;
        this.known = new KnownBounds(new BoundsBuilder(type.layout()).build(), 0);
    }

    StoredColumn asOf(FlatVector values) {
        return new StoredColumn() {
            @Override
            public Block read(int block) {
                return blockOf(values, block);
            }

            @Override
            public FlatVector gather(int block, int[] rows, int count) {
                int[] positions = new int[count];
                Arrays.setAll(positions, i -> block * blockRows + rows[i]);
                return values.gather(positions, count);
            }

            @Override
            public void append(int block, int row, VectorBuilder builder) {
                builder.append(values, block * blockRows + row);
            }

            @Override
            public BlockBounds bounds() {
                return boundsOf(keysOf(values));
            }

            @Override
            public void addTo(DistinctSketch total) {
                addSketch(keysOf(values), total);
            }
        };
    }

    boolean keepsKeys() {
        return !KeyForm.isPlain(type);
    }

    /** The keys of one version's values. The newest version pays only for the rows that it added. */
    FlatVector keysOf(FlatVector values) {
        if (!keepsKeys()) {
            return values;
        }
        synchronized (keys) {
            int added = values.size() - keys.size();
            if (added < 0) {
                return keys.build().gather(Rows.range(0, values.size()), values.size());
            }
            keys.appendAll(KeyForm.of(type).keys(values.gather(Rows.range(keys.size(), added), added)));
            return keys.build();
        }
    }

    private Block blockOf(FlatVector values, int block) {
        int count = Math.min(blockRows, values.size() - block * blockRows);
        Block kept = blocks.get(block);
        if (kept != null && kept.rowCount() == count) {
            return kept;
        }
        int first = block * blockRows;
        Block made = kept != null && kept.rowCount() < count
                ? LongerBlocks.of(kept, values, first + kept.rowCount(), first + count)
                : null;
        if (made == null) {
            VectorBuilder copy = new VectorBuilder(values.layout(), count);
            copy.appendRange(values, first, count);
            made = DictionaryBuilder.encodeAlone(NumericVector.whereSuited(copy.build(), type));
        }
        blocks.merge(block, made, (old, fresh) -> old.rowCount() > fresh.rowCount() ? old : fresh);
        return made;
    }

    private BlockBounds boundsOf(FlatVector values) {
        KnownBounds old = known;
        if (old.rows() == values.size()) {
            return old.bounds();
        }
        if (old.rows() < values.size() && staysWithin(old, values)) {
            known = new KnownBounds(old.bounds(), values.size());
            return old.bounds();
        }
        int wholeBlocks = Math.min(old.rows(), values.size()) / blockRows;
        BoundsBuilder builder = BoundsBuilder.continuing(old.bounds(), wholeBlocks);
        for (int from = wholeBlocks * blockRows; from < values.size(); from += blockRows) {
            builder.add(values, from, Math.min(values.size(), from + blockRows));
        }
        BlockBounds bounds = builder.build();
        if (values.size() > old.rows()) {
            known = new KnownBounds(bounds, values.size());
        }
        return bounds;
    }

    /** Whether the rows that were added are in the last block, and change neither its extremes nor its count of NULLs. */
    private boolean staysWithin(KnownBounds old, FlatVector values) {
        int block = (values.size() - 1) / blockRows;
        FlatVector minimums = old.bounds().minimums();
        FlatVector maximums = old.bounds().maximums();
        if (block >= minimums.size() || minimums.isNull(block) || maximums.isNull(block)) {
            return false;
        }
        for (int row = old.rows(); row < values.size(); row++) {
            if (values.isNull(row)
                    || values.compare(row, minimums, block) < 0
                    || values.compare(row, maximums, block) > 0) {
                return false;
            }
        }
        return true;
    }

    /** An old reader gets the sketch of a few more rows than it sees, which an estimate can bear. */
    private synchronized void addSketch(FlatVector values, DistinctSketch total) {
        if (values.size() < FEW_ROWS) {
            total.add(values, 0);
            return;
        }
        if (sketch == null) {
            sketch = new DistinctSketch();
        }
        // An older snapshot has fewer rows than the sketch, which is close enough for an estimate.
        if (values.size() > sketchedRows) {
            sketch.add(values, sketchedRows);
            sketchedRows = values.size();
        }
        total.add(sketch);
    }
}
