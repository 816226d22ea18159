package dev.asterism.storage.extent;

import com.google.protobuf.ByteString;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.codec.BlockCodec;
import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of one extent. Text starts out with a dictionary, and gives it up if it has too many values. A block
 * whose own values repeat then gets a dictionary to itself.
 */
final class ColumnWriter {
    /** A writer with no rows, which is mostly its sketch. */
    private static final int EMPTY_BYTES = 2048;
    /** A block's entry in the directory, with its bounds. */
    private static final int ENTRY_BYTES = 112;

    private static final int MOST_UNTRIED_BLOCKS = 15;

    private final DataType type;
    private final Layout layout;
    private final int blockRows;
    private final BoundsBuilder bounds;
    private final @Nullable DistinctSketch sketch;
    private final List<byte[]> unwritten = new ArrayList<>();
    private final Stored.ColumnDirectory.Builder directory = Stored.ColumnDirectory.newBuilder();
    private VectorBuilder open;
    private @Nullable DictionaryBuilder dictionary;
    private byte @Nullable [] encodedDictionary;

    /** After a block whose values did not repeat, so many are not tried. It grows with each such block. */
    private int pause;

    private int untried;

    ColumnWriter(DataType type, int blockRows, boolean sketched) {
        this.type = type;
        this.layout = type.layout();
        this.blockRows = blockRows;
        this.bounds = new BoundsBuilder(layout);
        this.sketch = sketched ? new DistinctSketch() : null;
        this.open = new VectorBuilder(layout, 0);
        // A dictionary is sorted by its bytes, and its order gives the bounds.
        this.dictionary = mayHaveCodes() ? new DictionaryBuilder() : null;
    }

    void add(FlatVector values, int from, int count) {
        if (open.size() == 0 && count == blockRows && values.size() == count) {
            addBlock(values);
            return;
        }
        int done = 0;
        while (done < count) {
            int taken = Math.min(count - done, blockRows - open.size());
            open.appendRange(values, from + done, taken);
            done += taken;
            if (open.size() == blockRows) {
                addBlock(open.build());
                open = new VectorBuilder(layout, blockRows);
            }
        }
    }

    /** Encodes whatever is left; no rows may follow. */
    void endBlocks() {
        if (open.size() > 0) {
            addBlock(open.build());
        }
        open = new VectorBuilder(layout, 0);
        if (dictionary != null && !dictionary.isWorthKeeping()) {
            giveUp(dictionary);
        }
        if (dictionary != null) {
            BytesVector entries = dictionary.sort(bounds, codes -> unwritten.add(VectorCodec.encode(codes)));
            encodedDictionary = VectorCodec.encodeDensely(entries);
            if (sketch != null) {
                sketch.add(entries, 0);
            }
        }
    }

    /** The heap that a writer needs however few rows it has taken. */
    static long fixedBytes(Layout layout, int blockRows) {
        int valueBytes = switch (layout) {
            case LONG, DOUBLE -> Long.BYTES;
            case WIDE -> 2 * Long.BYTES;
            case BYTES -> Integer.BYTES;
        };
        return EMPTY_BYTES + (long) valueBytes * blockRows;
    }

    /** The heap that grows with the extent or with the length of values. */
    long heldBytes() {
        long entries = (long) ENTRY_BYTES * directory.getBlocksCount();
        if (layout != Layout.BYTES) {
            return entries;
        }
        long text = Math.max(0, open.retainedBytes() - (long) Integer.BYTES * blockRows);
        return entries + text + bounds.retainedBytes() + (dictionary == null ? 0 : dictionary.heldBytes());
    }

    /** Makes room for other columns, so that the extent need not end early. */
    void giveUpLargeDictionary() {
        if (dictionary != null && dictionary.isLarge()) {
            giveUp(dictionary);
        }
    }

    void writeBlocks(ChunkWriter chunks) {
        unwritten.forEach(block -> directory.addBlocks(chunks.add(block)));
        unwritten.clear();
    }

    Stored.Chunk writeDirectory(ChunkWriter chunks) {
        if (encodedDictionary != null) {
            directory.setDictionary(chunks.add(encodedDictionary));
        }
        BlockBounds built = bounds.build();
        directory.setMinimums(ByteString.copyFrom(VectorCodec.encode(built.minimums())));
        directory.setMaximums(ByteString.copyFrom(VectorCodec.encode(built.maximums())));
        for (int block = 0; block < directory.getBlocksCount(); block++) {
            directory.addNullCounts(built.nullCount(block));
        }
        if (sketch != null) {
            directory.setSketch(ByteString.copyFrom(sketch.state()));
        }
        return chunks.add(directory.build().toByteArray());
    }

    private void addBlock(FlatVector values) {
        if (dictionary != null && !dictionary.tryAdd((BytesVector) values)) {
            giveUp(dictionary);
        }
        if (dictionary == null) {
            addAlone(values);
        }
    }

    private void giveUp(DictionaryBuilder abandoned) {
        dictionary = null;
        abandoned.forEachBlock(this::addAlone);
    }

    private boolean mayHaveCodes() {
        return layout == Layout.BYTES && KeyForm.isPlain(type);
    }

    private void addAlone(FlatVector values) {
        if (!mayHaveCodes() || untried-- > 0) {
            addPlain(values);
        } else if (DictionaryBuilder.encodeAlone(values) instanceof DictionaryBlock coded) {
            pause = 0;
            untried = 0;
            addCoded(coded);
        } else {
            untried = pause;
            pause = Math.min(MOST_UNTRIED_BLOCKS, 2 * pause + 1);
            addPlain(values);
        }
    }

    private void addCoded(DictionaryBlock block) {
        BytesVector entries = block.dictionary();
        bounds.addKnown(
                entries, 0, entries.size() - 1, Bitmaps.count(block.codes().nulls()));
        if (sketch != null) {
            sketch.add(entries, 0);
        }
        unwritten.add(BlockCodec.encode(block));
    }

    private void addPlain(FlatVector values) {
        FlatVector keys = KeyForm.of(type).keys(values);
        bounds.add(keys, 0, keys.size());
        if (sketch != null) {
            sketch.add(keys, 0);
        }
        unwritten.add(VectorCodec.encodeDensely(NumericVector.whereSuited(values, type)));
    }
}
