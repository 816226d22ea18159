/**
 * Rows on disk, for the operators whose state outgrows its memory.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.spill;

import org.jspecify.annotations.NullMarked;
