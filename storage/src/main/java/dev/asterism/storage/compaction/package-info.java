/**
 * Sealing tails, merging extents and runs, and doing so in the background.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.compaction;

import org.jspecify.annotations.NullMarked;
