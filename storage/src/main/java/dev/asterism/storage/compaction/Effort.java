package dev.asterism.storage.compaction;

import dev.asterism.storage.table.Part;

/** How much work a pass does on a table. Every pass seals the tails that are due and merges undersized extents. */
enum Effort {
    /** Nothing more, so that it is soon done. */
    URGENT,
    /** Also rewrites the extents that are more than half deleted. */
    ROUTINE,
    /** Also seals every tail. */
    CHECKPOINT,
    /** Seals every tail, rewrites every extent with a deleted row, and merges whatever fits in one extent. */
    VACUUM;

    boolean sealsEveryTail() {
        return this == CHECKPOINT || this == VACUUM;
    }

    boolean rewrites(Part extent) {
        return switch (this) {
            case URGENT, CHECKPOINT -> false;
            case ROUTINE -> extent.deleted().count() > extent.liveCount();
            case VACUUM -> !extent.deleted().isEmpty();
        };
    }
}
