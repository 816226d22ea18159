/**
 * Adds up arithmetic in one pass, by a loop written for it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.fuse;

import org.jspecify.annotations.NullMarked;
