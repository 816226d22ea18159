/**
 * Buffered rows, and their ordering: sort and top-N.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.sort;

import org.jspecify.annotations.NullMarked;
