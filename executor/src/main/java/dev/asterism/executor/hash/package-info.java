/**
 * Hash tables over packed keys, and the partitioning of rows by hash.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.hash;

import org.jspecify.annotations.NullMarked;
