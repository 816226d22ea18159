package dev.asterism.storage.codec;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A block of an extent as bytes. It is a {@link VectorCodec vector}, unless it has a dictionary of its own. It then starts
 * with the byte 3 and the 4-byte length of a vector of codes, which follows. The rest is a vector of the entries.
 */
public final class BlockCodec {
    private static final byte CODED = 3;

    private BlockCodec() {}

    public static byte[] encode(DictionaryBlock block) {
        byte[] codes = VectorCodec.encode(block.codes().load());
        byte[] entries = VectorCodec.encodeDensely(block.dictionary());
        return Framing.allocate(VectorCodec.HEADER_BYTES + codes.length + entries.length)
                .put(CODED)
                .putInt(codes.length)
                .put(codes)
                .put(entries)
                .array();
    }

    /** Reads bytes whose checksum was found good. */
    public static Block decode(byte[] encoded) {
        ByteBuffer in = Framing.wrap(encoded);
        if (in.get() != CODED) {
            return Blocks.of(VectorCodec.decode(encoded));
        }
        int codesEnd = VectorCodec.HEADER_BYTES + in.getInt();
        FlatVector codes = VectorCodec.decode(Arrays.copyOfRange(encoded, VectorCodec.HEADER_BYTES, codesEnd));
        FlatVector entries = VectorCodec.decode(Arrays.copyOfRange(encoded, codesEnd, encoded.length));
        return new DictionaryBlock((BytesVector) entries, (NarrowBlock) Blocks.of(codes));
    }
}
