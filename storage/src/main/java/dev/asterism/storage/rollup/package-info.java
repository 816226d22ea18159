/**
 * The stored rows of rollups. They lie outside transactions and the log, so no writer meets them, and losing them costs
 * only time.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.rollup;

import org.jspecify.annotations.NullMarked;
