package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import org.jspecify.annotations.Nullable;

/** The range test of {@link NarrowKernels} on the processor's vector registers. */
interface SimdRanges {
    /** Null unless the JVM has the incubating vector module, and is of a release on which it measured faster. */
    @Nullable
    SimdRanges FASTER = Runtime.version().feature() >= 25 ? load() : null;

    /** Clears the bits of the rows whose offset is not from {@code low} to {@code high}, which is a range of offsets. */
    void keepBetween(NarrowBlock block, int low, int high, long[] bitmap);

    /** Null when the JVM was started without the module. The implementation is compiled apart, since it needs it. */
    static @Nullable SimdRanges load() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return null;
        }
        try {
            return Class.forName(SimdRanges.class.getPackageName() + ".VectorApiRanges")
                    .asSubclass(SimdRanges.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError changedApi) {
            return null;
        }
    }
}
