package dev.asterism.engine;

/**
 * What statements, results and transactions hold at one moment. It is {@link #NONE} once they have all ended and
 * background work is idle.
 */
public record ResourceUsage(long reservedBytes, long pinnedSnapshots, long temporaryFiles, long temporaryBytes) {
    public static final ResourceUsage NONE = new ResourceUsage(0, 0, 0, 0);

    /** The sum over every database of this JVM, with whatever a closed one failed to let go of. */
    public static ResourceUsage inThisJvm() {
        return SharedResources.usage();
    }

    ResourceUsage plus(ResourceUsage other) {
        return new ResourceUsage(
                reservedBytes + other.reservedBytes,
                pinnedSnapshots + other.pinnedSnapshots,
                temporaryFiles + other.temporaryFiles,
                temporaryBytes + other.temporaryBytes);
    }
}
