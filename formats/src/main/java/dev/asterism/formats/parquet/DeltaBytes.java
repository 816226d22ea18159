package dev.asterism.formats.parquet;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.jspecify.annotations.Nullable;

/**
 * Byte strings after all their lengths, and perhaps after how much each shares with the one before. The library reads the
 * lengths. Its reader of the strings would allocate whatever a damaged length says.
 */
final class DeltaBytes implements PageValues {
    private final ByteBuffer page;
    private final @Nullable DeltaBinaryPackingValuesReader prefixes;
    private final DeltaBinaryPackingValuesReader lengths;
    private final int longest;
    private byte[] previous = {};
    private int previousLength;

    DeltaBytes(ByteBuffer page, int atMost, boolean prefixed) throws IOException {
        long longestValue = 0;
        if (prefixed) {
            ByteBuffer ahead = page.duplicate();
            longestValue = greatest(ahead, atMost) + greatest(ahead, atMost);
        }
        this.page = page;
        this.prefixes = prefixed ? PageValues.differences(page, atMost) : null;
        this.lengths = PageValues.differences(page, atMost);
        this.longest = (int) Math.min(page.remaining(), longestValue);
    }

    /** Takes some lengths from a page. Their count is the third number of their header. */
    private static long greatest(ByteBuffer page, int atMost) throws IOException {
        ByteBuffer header = page.duplicate();
        DeltaBinaryPackingValuesReader values = PageValues.differences(page, atMost);
        Runs.unsigned(header);
        Runs.unsigned(header);
        int greatest = 0;
        for (long left = Runs.unsigned(header); left > 0; left--) {
            greatest = Math.max(greatest, values.readInteger());
        }
        return greatest;
    }

    @Override
    public int longestShared() {
        return longest;
    }

    @Override
    public FlatVector read(int count) throws IOException {
        VectorBuilder values = new VectorBuilder(Layout.BYTES, count);
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : prefixes.readInteger();
            int suffix = lengths.readInteger();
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
