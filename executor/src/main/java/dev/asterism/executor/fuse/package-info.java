/**
 * Adds up exact arithmetic in short strips, with no vector between its steps.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.fuse;

import org.jspecify.annotations.NullMarked;
