package dev.asterism.jdbc.wire;

import com.google.protobuf.UnsafeByteOperations;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;

/** Integers as unsigned little-endian offsets from their least, in the fewest of 0, 1, 2, 4 or 8 bytes. */
final class PackedLongs {
    private static final ByteBuffer NO_OFFSETS = ByteBuffer.allocate(0);

    private final long base;
    private final int width;
    private final ByteBuffer offsets;

    /** Reads in place. A message that was left out reads as zeros. */
    PackedLongs(Wire.Integers packed) {
        base = packed.getBase();
        width = packed.getWidth();
        offsets = width == 0
                ? NO_OFFSETS
                : packed.getOffsets().asReadOnlyByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    long get(int index) {
        return base
                + switch (width) {
                    case 0 -> 0;
                    case 1 -> Byte.toUnsignedLong(offsets.get(index));
                    case 2 -> Short.toUnsignedLong(offsets.getShort(index * 2));
                    case 4 -> Integer.toUnsignedLong(offsets.getInt(index * 4));
                    default -> offsets.getLong(index * 8);
                };
    }

    /** Packs the first values. Those at the set bits do not matter, and read back as anything. */
    static Wire.Integers pack(long[] values, int count, BitSet ignored) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int index = 0; index < count; index++) {
            if (!ignored.get(index)) {
                least = Math.min(least, values[index]);
                greatest = Math.max(greatest, values[index]);
            }
        }
        if (least > greatest) {
            return Wire.Integers.getDefaultInstance();
        }
        int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
        int width = bits == 0 ? 0 : bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
        ByteBuffer offsets = ByteBuffer.allocate(count * width).order(ByteOrder.LITTLE_ENDIAN);
        for (int index = 0; index < count && width > 0; index++) {
            long offset = values[index] - least;
            switch (width) {
                case 1 -> offsets.put((byte) offset);
                case 2 -> offsets.putShort((short) offset);
                case 4 -> offsets.putInt((int) offset);
                default -> offsets.putLong(offset);
            }
        }
        return Wire.Integers.newBuilder()
                .setBase(least)
                .setWidth(width)
                .setOffsets(UnsafeByteOperations.unsafeWrap(offsets.flip()))
                .build();
    }
}
