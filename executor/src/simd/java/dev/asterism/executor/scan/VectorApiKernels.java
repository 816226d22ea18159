package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.parallel.Crew;
import dev.asterism.storage.vector.Rows;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/** The loops repeat themselves, because a vector that passes through a call which is not inlined goes on the heap. */
final class VectorApiKernels implements SimdKernels {
    /** No more lanes than a word of the bitmap has bits. */
    private static final VectorShape SHAPE = VectorShape.forBitSize(
            Math.min(512, Integer.highestOneBit(VectorShape.preferredShape().vectorBitSize())));

    private static final VectorSpecies<Byte> BYTES = SHAPE.withLanes(byte.class);
    private static final VectorSpecies<Short> SHORTS = SHAPE.withLanes(short.class);
    private static final VectorSpecies<Integer> INTS = SHAPE.withLanes(int.class);

    /** The loops for wide registers run anywhere, if slowly. */
    private static final VectorSpecies<Byte> HALF_BYTES = ByteVector.SPECIES_256;

    private static final VectorSpecies<Short> WIDE_SHORTS = ShortVector.SPECIES_512;
    private static final VectorSpecies<Integer> WIDE_INTS = IntVector.SPECIES_512;
    private static final int SHORT_LANES = 32;
    private static final int WORD_BITS = Integer.numberOfTrailingZeros(FOLDED_WORDS);
    private static final int INT_LANES = 16;
    private static final int[] LANE_NUMBERS = Rows.range(0, INT_LANES);

    /** {@code IntVector.compress}, which came after Java 17; null before. */
    private static final @Nullable MethodHandle COMPRESS = findCompress();

    @Override
    public boolean isWide() {
        return SHAPE == VectorShape.S_512_BIT && COMPRESS != null;
    }

    /** Each loop shifts the range to start at the smallest signed value, so that one comparison tests both of its ends. */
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

    @Override
    public void keepFolded(NarrowBlock block, short[] folded, int first, long[] bitmap) {
        if (block instanceof NarrowBlock.OfBytes bytes) {
            keepFolded(bytes.offsets(), folded, (short) first, bitmap);
        } else {
            keepFolded(((NarrowBlock.OfChars) block).offsets(), folded, (short) first, bitmap);
        }
        for (int row = block.rowCount() & -Long.SIZE; row < block.rowCount(); row++) {
            int index = (first + (int) (block.get(row) - block.base())) % FOLDED_BITS;
            if ((short) (folded[index % FOLDED_WORDS] << (index / FOLDED_WORDS)) >= 0) {
                bitmap[row / Long.SIZE] &= ~(1L << row);
            }
        }
    }

    private static void keepFolded(byte[] offsets, short[] folded, short first, long[] bitmap) {
        ShortVector a = ShortVector.fromArray(WIDE_SHORTS, folded, 0);
        ShortVector b = ShortVector.fromArray(WIDE_SHORTS, folded, SHORT_LANES);
        ShortVector c = ShortVector.fromArray(WIDE_SHORTS, folded, 2 * SHORT_LANES);
        ShortVector d = ShortVector.fromArray(WIDE_SHORTS, folded, 3 * SHORT_LANES);
        for (int word = 0; word < offsets.length / Long.SIZE; word++) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += SHORT_LANES) {
                ShortVector index = ((ShortVector) ByteVector.fromArray(HALF_BYTES, offsets, word * Long.SIZE + lane)
                                .convertShape(VectorOperators.B2S, WIDE_SHORTS, 0))
                        .and((short) 0xFF)
                        .add(first);
                ShortVector place = index.and((short) (SHORT_LANES - 1));
                VectorMask<Short> odd = index.and((short) SHORT_LANES).compare(VectorOperators.NE, (short) 0);
                VectorMask<Short> late = index.and((short) (2 * SHORT_LANES)).compare(VectorOperators.NE, (short) 0);
                ShortVector found = place.selectFrom(a)
                        .blend(place.selectFrom(b), odd)
                        .blend(place.selectFrom(c).blend(place.selectFrom(d), odd), late);
                bits |= found.lanewise(VectorOperators.LSHL, index.lanewise(VectorOperators.LSHR, WORD_BITS))
                                .compare(VectorOperators.LT, (short) 0)
                                .toLong()
                        << lane;
            }
            bitmap[word] &= bits;
        }
    }

    private static void keepFolded(char[] offsets, short[] folded, short first, long[] bitmap) {
        ShortVector a = ShortVector.fromArray(WIDE_SHORTS, folded, 0);
        ShortVector b = ShortVector.fromArray(WIDE_SHORTS, folded, SHORT_LANES);
        ShortVector c = ShortVector.fromArray(WIDE_SHORTS, folded, 2 * SHORT_LANES);
        ShortVector d = ShortVector.fromArray(WIDE_SHORTS, folded, 3 * SHORT_LANES);
        for (int word = 0; word < offsets.length / Long.SIZE; word++) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += SHORT_LANES) {
                ShortVector index = ShortVector.fromCharArray(WIDE_SHORTS, offsets, word * Long.SIZE + lane)
                        .add(first);
                ShortVector place = index.and((short) (SHORT_LANES - 1));
                VectorMask<Short> odd = index.and((short) SHORT_LANES).compare(VectorOperators.NE, (short) 0);
                VectorMask<Short> late = index.and((short) (2 * SHORT_LANES)).compare(VectorOperators.NE, (short) 0);
                ShortVector found = place.selectFrom(a)
                        .blend(place.selectFrom(b), odd)
                        .blend(place.selectFrom(c).blend(place.selectFrom(d), odd), late);
                bits |= found.lanewise(VectorOperators.LSHL, index.lanewise(VectorOperators.LSHR, WORD_BITS))
                                .compare(VectorOperators.LT, (short) 0)
                                .toLong()
                        << lane;
            }
            bitmap[word] &= bits;
        }
    }

    @Override
    public void list(long[] bitmap, int words, int[] rows) {
        IntVector lanes = IntVector.fromArray(WIDE_INTS, LANE_NUMBERS, 0);
        int count = 0;
        for (int word = 0; word < words; word++) {
            long all = bitmap[word];
            for (int lane = 0; lane < Long.SIZE; lane += INT_LANES) {
                long bits = (all >>> lane) & 0xFFFF;
                compress(lanes.add(word * Long.SIZE + lane), VectorMask.fromLong(WIDE_INTS, bits))
                        .intoArray(rows, count);
                count += Long.bitCount(bits);
            }
        }
    }

    @Override
    public int keep(long[] bitmap, int words, int[] entries) {
        int count = 0;
        for (int word = 0; word < words; word++) {
            long all = bitmap[word];
            for (int lane = 0; lane < Long.SIZE; lane += INT_LANES) {
                long bits = (all >>> lane) & 0xFFFF;
                compress(
                                IntVector.fromArray(WIDE_INTS, entries, word * Long.SIZE + lane),
                                VectorMask.fromLong(WIDE_INTS, bits))
                        .intoArray(entries, count);
                count += Long.bitCount(bits);
            }
        }
        return count;
    }

    /** The lanes that the mask has, moved to the front. */
    private static IntVector compress(IntVector values, VectorMask<Integer> mask) {
        try {
            return (IntVector) Objects.requireNonNull(COMPRESS).invokeExact(values, mask);
        } catch (Throwable failure) {
            throw Crew.rethrow(failure);
        }
    }

    private static @Nullable MethodHandle findCompress() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(IntVector.class, "compress", MethodType.methodType(IntVector.class, VectorMask.class));
        } catch (ReflectiveOperationException olderJava) {
            return null;
        }
    }
}
