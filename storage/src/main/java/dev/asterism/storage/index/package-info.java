/**
 * Indexes: immutable sorted runs over extents, and hash tables over rows in memory.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.index;

import org.jspecify.annotations.NullMarked;
