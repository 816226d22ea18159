package dev.asterism.storage.extent;

import com.google.protobuf.ByteString;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.ColumnFootprint;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.block.Span;
import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.cache.Slot;
import dev.asterism.storage.codec.BlockCodec;
import dev.asterism.storage.codec.BlockOutline;
import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of an extent: its directory, and a cache slot for each block and for the dictionary. */
final class ExtentColumn implements StoredColumn {
    /** After this many single rows were read from the file, a block has earned its place in a full cache. */
    private static final int READS_BEFORE_CACHING = 1024;

    /** The heap that a directory takes: mostly its sketch, and for each block its chunk, bounds and slots. */
    private static final int FIXED_BYTES = 1800;

    private static final int BYTES_PER_BLOCK = 140;

    private final Extent extent;
    private final int id;
    private final BlockCache cache;
    private final List<Stored.Chunk> chunks;
    private final Stored.@Nullable Chunk dictionaryChunk;
    private final BlockBounds bounds;
    private final ByteString sketch;
    /** With a dictionary these hold only the codes, so that a cached block never keeps an evicted dictionary alive. */
    private final List<Slot<Block>> slots = new ArrayList<>();

    private final Slot<BytesVector> dictionarySlot = new Slot<>();

    private final List<Slot<Outlined>> outlines = new ArrayList<>();

    /** This directory's own place in the cache. Its blocks go with it. */
    private final Slot<ExtentColumn> place = new Slot<>() {
        @Override
        protected void emptied() {
            extent.forget(id, ExtentColumn.this);
            evictBlocks();
        }
    };

    /** Negative until it is asked for. */
    private volatile int textBlockBytes = -1;

    /** A block whose rows are read from the file one by one. */
    private final class Outlined implements BlockOutline.Bytes {
        final BlockOutline outline;
        final long offset;
        // Counted without a lock: a lost update only delays the caching.
        int reads;

        Outlined(BlockOutline outline, long offset) {
            this.outline = outline;
            this.offset = offset;
        }

        @Override
        public byte[] read(int from, int length, int checksum) {
            reads++;
            return extent.read(offset + from, length, checksum);
        }
    }

    ExtentColumn(Extent extent, int id, BlockCache cache, Stored.ColumnDirectory directory) {
        this.extent = extent;
        this.id = id;
        this.cache = cache;
        this.chunks = directory.getBlocksList();
        this.dictionaryChunk = directory.hasDictionary() ? directory.getDictionary() : null;
        this.sketch = directory.getSketch();
        this.bounds = BoundsBuilder.of(
                VectorCodec.decode(directory.getMinimums().toByteArray()),
                VectorCodec.decode(directory.getMaximums().toByteArray()),
                directory.getNullCountsList());
        for (int block = 0; block < chunks.size(); block++) {
            slots.add(new Slot<>());
            outlines.add(new Slot<>());
        }
    }

    /** Notes a use, and takes a place in the cache if this has none. Whoever holds it may go on reading without one. */
    ExtentColumn touch() {
        if (place.get() == null && extent.remember(id, this)) {
            long boundsBytes =
                    bounds.minimums().retainedBytes() + bounds.maximums().retainedBytes();
            cache.putDirectory(place, this, FIXED_BYTES + (long) BYTES_PER_BLOCK * chunks.size() + boundsBytes);
        }
        return this;
    }

    @Override
    public Block read(int block) {
        Block held = slots.get(block).get();
        if (held == null) {
            held = keep(block, decode(block));
        }
        return withDictionary(held);
    }

    @Override
    public @Nullable Block cached(int block) {
        Block held = slots.get(block).get();
        return held == null ? null : withDictionary(held);
    }

    private Block withDictionary(Block held) {
        return dictionaryChunk == null ? held : new DictionaryBlock(dictionary(dictionaryChunk), (NarrowBlock) held);
    }

    @Override
    public FlatVector gather(int block, int[] rows, int count) {
        boolean keeps = slots.get(block).get() != null || 2 * count <= extent.rowCount(block);
        return (keeps ? read(block) : withDictionary(decode(block)))
                .gather(rows, count)
                .flatten();
    }

    @Override
    public void append(int block, int row, VectorBuilder values) {
        Outlined outlined = outlined(block);
        if (outlined == null) {
            Blocks.append(read(block), row, values);
        } else if (outlined.outline.isNull(row)) {
            values.appendNull();
        } else {
            long value = outlined.outline.get(row, outlined);
            if (dictionaryChunk != null) {
                values.append(dictionary(dictionaryChunk), (int) value);
            } else if (values.layout() == Layout.DOUBLE) {
                values.appendDouble(Double.longBitsToDouble(value));
            } else {
                values.appendLong(value);
            }
        }
    }

    @Override
    public long getLong(int block, int row) {
        Outlined outlined = outlined(block);
        return outlined == null ? Blocks.getLong(read(block), row) : outlined.outline.get(row, outlined);
    }

    @Override
    public Span between(int block, long low, long high) {
        Outlined outlined = outlined(block);
        return outlined == null
                ? StoredColumn.super.between(block, low, high)
                : outlined.outline.between(low, high, outlined);
    }

    /**
     * Null if the block is to be read whole. Lookups scattered over a table larger than the cache would otherwise decode a
     * block for each value, and push out another that is as likely to be needed.
     */
    private @Nullable Outlined outlined(int block) {
        if (slots.get(block).get() != null) {
            return null;
        }
        Outlined known = outlines.get(block).get();
        if (known != null) {
            if (known.reads < READS_BEFORE_CACHING) {
                return known;
            }
            known.reads = 0;
            return null;
        }
        if (cache.hasRoomFor((long) Long.BYTES * extent.blockRows())) {
            return null;
        }
        if (isPlainText()) {
            return null;
        }
        Stored.Chunk chunk = chunks.get(block);
        byte[] encoded = extent.read(chunk);
        BlockOutline outline = BlockOutline.of(encoded);
        if (outline == null) {
            keep(block, BlockCodec.decode(encoded));
            return null;
        }
        return cache.put(outlines.get(block), new Outlined(outline, chunk.getOffset()), outline.retainedBytes());
    }

    /** No integer or code that is stored in a block is larger. */
    private long greatest(int block) {
        if (dictionaryChunk != null) {
            return dictionary(dictionaryChunk).size() - 1L;
        }
        return bounds.maximums() instanceof LongVector maximums && !maximums.isNull(block)
                ? maximums.values()[block]
                : Long.MAX_VALUE;
    }

    private Block keep(int block, Block loaded) {
        touch();
        long ownDictionary =
                loaded instanceof DictionaryBlock coded ? coded.dictionary().retainedBytes() : 0;
        return cache.put(slots.get(block), loaded, loaded.retainedBytes() + ownDictionary);
    }

    @Override
    public BlockBounds bounds() {
        return bounds;
    }

    @Override
    public long textBlockBytes() {
        if (textBlockBytes < 0) {
            textBlockBytes = !isPlainText()
                    ? 0
                    : chunks.stream()
                            .max(Comparator.comparingInt(Stored.Chunk::getLength))
                            .map(chunk -> Math.max(
                                    0,
                                    VectorCodec.bodyLength(
                                            extent.peek(chunk, VectorCodec.HEADER_BYTES), chunk.getLength())))
                            .orElse(0);
        }
        return textBlockBytes;
    }

    private boolean isPlainText() {
        return dictionaryChunk == null && bounds.minimums() instanceof BytesVector;
    }

    @Override
    public ColumnFootprint footprint() {
        long bytes = chunks.stream().mapToLong(Stored.Chunk::getLength).sum();
        if (dictionaryChunk != null) {
            return new ColumnFootprint(ColumnFootprint.Encoding.DICTIONARY, bytes + dictionaryChunk.getLength());
        }
        boolean integers = bounds.minimums() instanceof LongVector;
        return new ColumnFootprint(integers ? ColumnFootprint.Encoding.PACKED : ColumnFootprint.Encoding.PLAIN, bytes);
    }

    @Override
    public void addTo(DistinctSketch total) {
        total.add(sketch.toByteArray());
    }

    private Block decode(int block) {
        return BlockDecoding.block(extent, chunks.get(block), greatest(block), cache.pool());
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
        cache.evictDirectory(place);
        evictBlocks();
    }

    private void evictBlocks() {
        slots.forEach(cache::evict);
        outlines.forEach(cache::evict);
        cache.evict(dictionarySlot);
    }

    void verify(KeyForm form) {
        if (dictionaryChunk != null) {
            verifyOrder(dictionary(dictionaryChunk));
        }
        if (chunks.size() != extent.blockCount()) {
            throw extent.damaged("a column has %d blocks instead of %d".formatted(chunks.size(), extent.blockCount()));
        }
        for (int block = 0; block < chunks.size(); block++) {
            Block values = read(block);
            if (values instanceof DictionaryBlock coded) {
                verifyCodes(coded);
            }
            if (!matchesBounds(block, form.keys(values.load().flatten()))) {
                throw extent.damaged("the block at offset %d does not match its row count or bounds"
                        .formatted(chunks.get(block).getOffset()));
            }
        }
        evict();
    }

    private void verifyOrder(BytesVector entries) {
        for (int code = 1; code < entries.size(); code++) {
            if (entries.compare(code - 1, entries, code) >= 0) {
                throw extent.damaged("a dictionary is out of order");
            }
        }
    }

    private void verifyCodes(DictionaryBlock block) {
        if (dictionaryChunk == null) {
            verifyOrder(block.dictionary());
        }
        int entries = block.dictionary().size();
        if (Arrays.stream(block.codes().load().values()).anyMatch(code -> code < 0 || code >= entries)) {
            throw extent.damaged("a block has a code that is not in its dictionary");
        }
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
