package dev.asterism.storage.extent;

import com.google.protobuf.ByteString;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of an extent: its directory, and a cache slot for each block and for the dictionary. */
final class ExtentColumn implements StoredColumn {
    private final Extent extent;
    private final BlockCache cache;
    private final List<Stored.Chunk> chunks;
    private final Stored.@Nullable Chunk dictionaryChunk;
    private final BlockBounds bounds;
    private final ByteString sketch;
    /** With a dictionary these hold only the codes, so that a cached block never keeps an evicted dictionary alive. */
    private final List<BlockCache.Slot<Block>> slots = new ArrayList<>();

    private final BlockCache.Slot<BytesVector> dictionarySlot = new BlockCache.Slot<>();

    ExtentColumn(Extent extent, BlockCache cache, Stored.ColumnDirectory directory) {
        this.extent = extent;
        this.cache = cache;
        this.chunks = directory.getBlocksList();
        this.dictionaryChunk = directory.hasDictionary() ? directory.getDictionary() : null;
        this.sketch = directory.getSketch();
        this.bounds = BoundsBuilder.of(
                VectorCodec.decode(directory.getMinimums().toByteArray()),
                VectorCodec.decode(directory.getMaximums().toByteArray()),
                directory.getNullCountsList());
        for (int block = 0; block < chunks.size(); block++) {
            slots.add(new BlockCache.Slot<>());
        }
    }

    @Override
    public Block read(int block) {
        BlockCache.Slot<Block> slot = slots.get(block);
        Block held = slot.get();
        if (held == null) {
            Block loaded = Blocks.of(decode(block));
            held = cache.put(slot, loaded, loaded.retainedBytes());
        }
        return dictionaryChunk == null ? held : new DictionaryBlock(dictionary(dictionaryChunk), (NarrowBlock) held);
    }

    @Override
    public FlatVector gather(int block, int[] rows, int count) {
        if (slots.get(block).get() != null || 2 * count <= extent.rowCount(block)) {
            return read(block).gather(rows, count).flatten();
        }
        FlatVector decoded = decode(block);
        if (dictionaryChunk != null) {
            return new DictionaryBlock(dictionary(dictionaryChunk), (NarrowBlock) Blocks.of(decoded))
                    .gather(rows, count)
                    .flatten();
        }
        return decoded.gather(rows, count);
    }

    @Override
    public BlockBounds bounds() {
        return bounds;
    }

    @Override
    public void addTo(DistinctSketch total) {
        total.add(sketch.toByteArray());
    }

    private FlatVector decode(int block) {
        return VectorCodec.decode(extent.read(chunks.get(block)));
    }

    private BytesVector dictionary(Stored.Chunk chunk) {
        BytesVector held = dictionarySlot.get();
        if (held != null) {
            return held;
        }
        BytesVector loaded = (BytesVector) VectorCodec.decode(extent.read(chunk));
        return cache.put(dictionarySlot, loaded, loaded.retainedBytes());
    }

    void evict() {
        slots.forEach(cache::evict);
        cache.evict(dictionarySlot);
    }

    void verify() {
        if (dictionaryChunk != null) {
            BytesVector entries = dictionary(dictionaryChunk);
            for (int code = 1; code < entries.size(); code++) {
                if (entries.compare(code - 1, entries, code) >= 0) {
                    throw extent.damaged("a dictionary is out of order");
                }
            }
        }
        if (chunks.size() != extent.blockCount()) {
            throw extent.damaged("a column has %d blocks instead of %d".formatted(chunks.size(), extent.blockCount()));
        }
        for (int block = 0; block < chunks.size(); block++) {
            if (!matchesBounds(block, read(block).load().flatten())) {
                throw extent.damaged("the block at offset %d does not match its row count or bounds"
                        .formatted(chunks.get(block).getOffset()));
            }
        }
        evict();
    }

    private boolean matchesBounds(int block, FlatVector values) {
        FlatVector minimums = bounds.minimums();
        FlatVector maximums = bounds.maximums();
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)
                    && ((!minimums.isNull(block) && values.compare(row, minimums, block) < 0)
                            || (!maximums.isNull(block) && values.compare(row, maximums, block) > 0))) {
                return false;
            }
        }
        return values.size() == extent.rowCount(block) && Bitmaps.count(values.nulls()) == bounds.nullCount(block);
    }
}
