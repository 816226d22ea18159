/**
 * Loops that are compiled while the program runs, to add up arithmetic in one pass.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.fuse;

import org.jspecify.annotations.NullMarked;
