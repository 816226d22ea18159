package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import org.jspecify.annotations.Nullable;

/** A scan's inner loops on the processor's vector registers. Scans get them from {@link SimdWarmUp}. */
interface SimdKernels {
    /** The bits in four registers of 512. */
    int FOLDED_BITS = 2048;

    int FOLDED_WORDS = FOLDED_BITS / Short.SIZE;

    /** A bitmap wrapped around at {@link #FOLDED_BITS}. An index's low bits choose a word, and the next its bit from the top. */
    static short[] fold(long[] bits) {
        short[] folded = new short[FOLDED_WORDS];
        for (int word = 0; word < bits.length; word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                int index = (word * Long.SIZE + Long.numberOfTrailingZeros(rest)) % FOLDED_BITS;
                folded[index % FOLDED_WORDS] |= (short) (0x8000 >>> (index / FOLDED_WORDS));
            }
        }
        return folded;
    }

    /** Whether the registers have 512 bits. On narrower ones only {@link #keepBetween} is worth calling. */
    boolean isWide();

    /**
     * Clears the bits of the rows whose offset, counted from {@code first}, is not in a folded bitmap. That stays in the
     * registers, so nothing is fetched for a row. The offsets take one or two bytes.
     */
    void keepFolded(NarrowBlock block, short[] folded, int first, long[] bitmap);

    /** Writes the positions of the bits that are set in so many words. The array has room for all their bits. */
    void list(long[] bitmap, int words, int[] rows);

    /** Keeps, in place, the entries whose bit is set in so many words, and returns how many they are. */
    int keep(long[] bitmap, int words, int[] entries);

    /** Clears the bits of the rows whose offset is not from {@code low} to {@code high}, which is a range of offsets. */
    void keepBetween(NarrowBlock block, int low, int high, long[] bitmap);

    /** Null when the JVM was started without the module. The implementation is compiled apart, since it needs it. */
    static @Nullable SimdKernels load() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return null;
        }
        try {
            return Class.forName(SimdKernels.class.getPackageName() + ".VectorApiKernels")
                    .asSubclass(SimdKernels.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError changedApi) {
            return null;
        }
    }
}
