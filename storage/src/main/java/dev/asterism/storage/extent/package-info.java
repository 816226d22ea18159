/**
 * Immutable column files: writing them, and reading their blocks, bounds and sketches.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.extent;

import org.jspecify.annotations.NullMarked;
