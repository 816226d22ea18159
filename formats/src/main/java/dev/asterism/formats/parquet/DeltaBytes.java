package dev.asterism.formats.parquet;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Byte strings after all their lengths, and perhaps after how much each shares with the one before. */
final class DeltaBytes implements PageValues {
    private final ByteBuffer page;
    private final @Nullable Deltas prefixes;
    private final Deltas lengths;
    private final int longest;
    private byte[] previous = {};
    private int previousLength;

    DeltaBytes(ByteBuffer page, int atMost, boolean prefixed) throws IOException {
        this.page = page;
        this.prefixes = prefixed ? new Deltas(page.duplicate(), atMost) : null;
        long longestPrefix = prefixed ? new Deltas(page, atMost).skipLengths() : 0;
        this.lengths = new Deltas(page.duplicate(), atMost);
        int longestSuffix = new Deltas(page, atMost).skipLengths();
        this.longest = prefixed ? (int) Math.min(page.remaining(), longestPrefix + longestSuffix) : 0;
    }

    @Override
    public int longestShared() {
        return longest;
    }

    @Override
    public FlatVector read(int count) throws IOException {
        VectorBuilder values = new VectorBuilder(Layout.BYTES, count);
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : (int) prefixes.next();
            int suffix = (int) lengths.next();
            Metadata.require(
                    prefix >= 0 && prefix <= previousLength && suffix >= 0 && suffix <= page.remaining(),
                    "a value has an impossible length");
            previousLength = prefix + suffix;
            if (previous.length < previousLength) {
                previous = Arrays.copyOf(previous, previousLength + previousLength / 2);
            }
            page.get(previous, prefix, suffix);
            values.appendBytes(previous, 0, previousLength);
        }
        return values.build();
    }
}
