package dev.asterism.formats.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.BytePackerForLong;
import org.apache.parquet.column.values.bitpacking.Packer;

/** Integers as bit-packed differences, in blocks that are cut into miniblocks of one width each. */
final class Deltas {
    private static final int LARGEST_BLOCK = 1 << 20;

    private final ByteBuffer bytes;
    private final int miniblocks;
    private final int groupsPerMiniblock;
    private final long[] group = new long[Runs.GROUP];
    private ByteBuffer widths = ByteBuffer.allocate(0);
    private BytePackerForLong packer = Packer.LITTLE_ENDIAN.newBytePackerForLong(0);
    private long remaining;
    private long last;
    private long leastDelta;
    private int groupsLeft;
    private int inGroup = Runs.GROUP;
    private boolean started;

    Deltas(ByteBuffer bytes, int atMost) throws IOException {
        this.bytes = bytes;
        long block = Runs.unsigned(bytes);
        long parts = Runs.unsigned(bytes);
        remaining = Runs.unsigned(bytes);
        last = signed();
        Metadata.require(
                block > 0
                        && block <= LARGEST_BLOCK
                        && parts > 0
                        && parts <= block
                        && block % (parts * Runs.GROUP) == 0
                        && remaining >= 0
                        && remaining <= atMost,
                "a page of differences has an impossible header");
        this.miniblocks = (int) parts;
        this.groupsPerMiniblock = (int) (block / parts / Runs.GROUP);
    }

    private long signed() throws IOException {
        long zigzag = Runs.unsigned(bytes);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    long next() throws IOException {
        Metadata.require(remaining-- > 0, "a page has fewer values than its header gives");
        if (!started) {
            started = true;
            return last;
        }
        if (inGroup == Runs.GROUP) {
            unpack();
        }
        last += leastDelta + group[inGroup++];
        return last;
    }

    /** Moves the bytes past all the values, which are lengths, and returns the greatest. */
    int skipLengths() throws IOException {
        int greatest = 0;
        while (remaining > 0) {
            greatest = Math.max(greatest, (int) next());
        }
        bytes.position(Math.min(bytes.limit(), bytes.position() + groupsLeft * packer.getBitWidth()));
        return greatest;
    }

    private void unpack() throws IOException {
        if (groupsLeft == 0) {
            if (!widths.hasRemaining()) {
                leastDelta = signed();
                widths = Runs.take(bytes, miniblocks);
            }
            packer = Packer.LITTLE_ENDIAN.newBytePackerForLong(widths.get());
            groupsLeft = groupsPerMiniblock;
        }
        if (packer.getBitWidth() == 0) {
            Arrays.fill(group, 0);
        } else {
            packer.unpack8Values(bytes, bytes.position(), group, 0);
            bytes.position(bytes.position() + packer.getBitWidth());
        }
        groupsLeft--;
        inGroup = 0;
    }
}
