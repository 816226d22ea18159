package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** Each loop shifts the range to start at the smallest signed value, so that one comparison tests both of its ends. */
final class VectorApiRanges implements SimdRanges {
    /** No more lanes than a word of the bitmap has bits. */
    private static final VectorShape SHAPE = VectorShape.forBitSize(
            Math.min(512, Integer.highestOneBit(VectorShape.preferredShape().vectorBitSize())));

    private static final VectorSpecies<Byte> BYTES = SHAPE.withLanes(byte.class);
    private static final VectorSpecies<Short> SHORTS = SHAPE.withLanes(short.class);
    private static final VectorSpecies<Integer> INTS = SHAPE.withLanes(int.class);

    @Override
    public void keepBetween(NarrowBlock block, int low, int high, long[] bitmap) {
        if (block instanceof NarrowBlock.OfBytes bytes) {
            keepBetween(bytes.offsets(), low, high, bitmap);
        } else if (block instanceof NarrowBlock.OfChars chars) {
            keepBetween(chars.offsets(), low, high, bitmap);
        } else {
            keepBetween(((NarrowBlock.OfInts) block).offsets(), low, high, bitmap);
        }
        for (int row = block.rowCount() & -Long.SIZE; row < block.rowCount(); row++) {
            long offset = block.get(row) - block.base();
            if (offset < low || offset > high) {
                bitmap[row / Long.SIZE] &= ~(1L << row);
            }
        }
    }

    private static void keepBetween(byte[] offsets, int low, int high, long[] bitmap) {
        byte shift = (byte) (Byte.MIN_VALUE - low);
        byte limit = (byte) (Byte.MIN_VALUE + (high - low));
        for (int word = 0; word < offsets.length / Long.SIZE; word++) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += BYTES.length()) {
                ByteVector values = ByteVector.fromArray(BYTES, offsets, word * Long.SIZE + lane);
                bits |= values.add(shift).compare(VectorOperators.LE, limit).toLong() << lane;
            }
            bitmap[word] &= bits;
        }
    }

    private static void keepBetween(char[] offsets, int low, int high, long[] bitmap) {
        short shift = (short) (Short.MIN_VALUE - low);
        short limit = (short) (Short.MIN_VALUE + (high - low));
        for (int word = 0; word < offsets.length / Long.SIZE; word++) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += SHORTS.length()) {
                ShortVector values = ShortVector.fromCharArray(SHORTS, offsets, word * Long.SIZE + lane);
                bits |= values.add(shift).compare(VectorOperators.LE, limit).toLong() << lane;
            }
            bitmap[word] &= bits;
        }
    }

    private static void keepBetween(int[] offsets, int low, int high, long[] bitmap) {
        int shift = Integer.MIN_VALUE - low;
        int limit = Integer.MIN_VALUE + (high - low);
        for (int word = 0; word < offsets.length / Long.SIZE; word++) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
                IntVector values = IntVector.fromArray(INTS, offsets, word * Long.SIZE + lane);
                bits |= values.add(shift).compare(VectorOperators.LE, limit).toLong() << lane;
            }
            bitmap[word] &= bits;
        }
    }
}
