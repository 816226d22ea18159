/**
 * Columns of values in memory, and batches of them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.vector;

import org.jspecify.annotations.NullMarked;
